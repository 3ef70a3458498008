; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; Nobody reads the low half.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_mul_hi_u32
define i32 @f(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  %down = lshr i64 %product, 32
  %r = trunc i64 %down to i32
  ret i32 %r
}
