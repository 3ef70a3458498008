; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A shader masks each amount, so that the shift has a value.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: s_and_b32
; CHECK: v_lshrrev_b32
define i32 @f(i32 inreg %amount, i32 %a) {
  %masked = and i32 %amount, 31
  %r = lshr i32 %a, %masked
  ret i32 %r
}
