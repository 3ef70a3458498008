; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; As in the scaling of a tiny argument of a logarithm.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_cndmask_b32_e64 v0, 0, 32
; CHECK-NEXT: s_setpc
define i32 @f(float %a) {
  %tiny = fcmp olt float %a, 0x3810000000000000
  %bit = zext i1 %tiny to i32
  %r = shl i32 %bit, 5
  ret i32 %r
}
