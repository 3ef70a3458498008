; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; Two masks are compared without a trip through VGPRs.
target triple = "amdgcn-amd-amdhsa"

; CHECK: s_x{{n?}}or_b32
; CHECK-NOT: v_cmp
define float @f(float %a, float %b) {
  %x = fcmp olt float %a, 1.0
  %y = fcmp olt float %b, 2.0
  %same = icmp eq i1 %x, %y
  %r = select i1 %same, float %a, float %b
  ret float %r
}
