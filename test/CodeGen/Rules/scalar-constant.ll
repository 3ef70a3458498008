; RUN: %check-rule -mcpu=gfx942
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs

; Before GFX10, an instruction with three inputs has no room for a literal.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_add3_u32 v0, v0, v1, s
define i32 @f(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %r = add i32 %sum, 1518500249
  ret i32 %r
}
