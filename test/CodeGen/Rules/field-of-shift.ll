; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The field can be had without the first shift.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: v_lshl
; CHECK: v_bfe_u32 v0, v0, 6, 5
define i32 @f(i32 %a) {
  %up = shl i32 %a, 3
  %down = lshr i32 %up, 9
  %r = and i32 %down, 31
  ret i32 %r
}
