; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A table index, times the size of an entry.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_and_b32_e32 v0, 0xfc, v0
define i32 @f(i32 %a) {
  %down = lshr i32 %a, 2
  %index = and i32 %down, 63
  %r = shl i32 %index, 2
  ret i32 %r
}
