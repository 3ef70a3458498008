; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; Three bytes of two registers.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_perm_b32
; CHECK-NEXT: s_setpc
define i32 @f(i32 %a, i32 %b) {
  %top = shl i32 %a, 24
  %middle = and i32 %b, 65280
  %bottom = lshr i32 %a, 24
  %two = or i32 %top, %middle
  %r = or i32 %two, %bottom
  ret i32 %r
}
