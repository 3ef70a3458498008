; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A count of matches.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_add_co_ci_u32
define i32 @f(i32 %count, float %x) {
  %match = fcmp olt float %x, 1.0
  %one = zext i1 %match to i32
  %r = add i32 %count, %one
  ret i32 %r
}
