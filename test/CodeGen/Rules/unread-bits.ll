; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A 24-bit multiply does not read the top byte.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: v_bfe
; CHECK: v_mul_i32_i24
define i32 @f(i32 %a, i32 %b) {
  %up = shl i32 %a, 8
  %x = ashr i32 %up, 8
  %r = call i32 @llvm.amdgcn.mul.i24(i32 %x, i32 %b)
  ret i32 %r
}
