; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -O0 -quadrille-disable-rule=scalar-flag-copy | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs

; The result is %all, in each lane and whichever are on.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx i32 @either(i32 inreg %uniform, i32 %divergent) {
  %all = trunc i32 %uniform to i1
  %some = trunc i32 %divergent to i1
  %both = and i1 %all, %some
  %any = select i1 %both, i1 true, i1 %all
  %r = sext i1 %any to i32
  ret i32 %r
}
