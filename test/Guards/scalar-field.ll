; RUN: not --crash %gisel -mcpu=gfx942 %s -o /dev/null -quadrille-disable-rule=scalar-field 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs

; FAULT: violates constant bus restriction
target triple = "amdgcn-amd-amdhsa"

define <2 x half> @high_half(ptr addrspace(4) inreg %p, <2 x half> inreg %other, <2 x half> inreg %bound, half %low) {
  %loaded = load <2 x half>, ptr addrspace(4) %p
  %pair = insertelement <2 x half> %loaded, half %low, i32 0
  %ordered = fcmp ord <2 x half> %pair, %bound
  %r = select <2 x i1> %ordered, <2 x half> %pair, <2 x half> %other
  ret <2 x half> %r
}
