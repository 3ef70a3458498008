; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; Two of the factors are uniform.
target triple = "amdgcn-amd-amdhsa"

; CHECK: s_mul_i32
define i32 @f(i32 %a, i32 inreg %s, i32 inreg %t) {
  %first = mul i32 %a, %s
  %r = mul i32 %first, %t
  ret i32 %r
}
