; RUN: %if llvm-23 %{ not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=count-of-zero | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs

; A byte of zero makes one element poison, and the others keep their values.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p, <4 x i8> %bytes) {
  %sparse = and <4 x i8> %bytes, splat (i8 6)
  %r = call <4 x i8> @llvm.cttz(<4 x i8> %sparse, i1 true)
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}
