; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=commuted-permute | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; Only %step comes from the other lane.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx i32 @sum(i32 inreg %step, i32 %x) {
  %theirs = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %step, i32 78, i32 15, i32 15, i1 false)
  %less = sub i32 %theirs, 2
  %r = add i32 %less, %x
  ret i32 %r
}
