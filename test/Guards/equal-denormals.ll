; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=equal-denormals | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; Two denormals compare equal, and the select still gives the first.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define float @either(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %differ = fcmp une float %a, %b
  %r = select nsz i1 %differ, float %b, float %a
  ret float %r
}

; CHECK-LABEL: kept_denormals:
; CHECK-NOT: v_cndmask
define float @kept_denormals(float %a, float %b) {
  %differ = fcmp une float %a, %b
  %r = select nsz i1 %differ, float %b, float %a
  ret float %r
}
