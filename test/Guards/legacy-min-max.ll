; RUN: %gisel -mcpu=gfx700 -quadrille-disable-rule=legacy-min-max < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx700 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx600 -quadrille-disable=regbanks < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx700 -O0 -filetype=obj < %s -o %t

; For -0 and +0 the compare holds, and the result is -0. The legacy min tests a < b, and gives +0.
; The checker has no model of these processors.
target triple = "amdgcn-amd-amdpal"

; FAULT-LABEL: at_most:
; FAULT: v_min_legacy_f32_e32 v0, v0, v1

; CHECK-LABEL: at_most:
; CHECK: v_cmp_le_f32_e32 vcc, v0, v1
; CHECK-NEXT: v_cndmask_b32_e32 v0, v1, v0, vcc
define amdgpu_ps float @at_most(float %a, float %b) {
  %c = fcmp ole float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; CHECK-LABEL: with_zero:
; CHECK-NOT: legacy
; CHECK: v_cndmask_b32
define amdgpu_ps float @with_zero(float %a) {
  %c = fcmp ugt float 0.0, %a
  %r = select i1 %c, float 0.0, float %a
  ret float %r
}

; CHECK-LABEL: either_zero:
; CHECK: v_min_legacy_f32
define amdgpu_ps float @either_zero(float %a, float %b) {
  %c = fcmp ole float %a, %b
  %r = select nsz i1 %c, float %a, float %b
  ret float %r
}

; CHECK-LABEL: no_zero:
; CHECK: v_min_legacy_f32
define amdgpu_ps float @no_zero(float %a) {
  %c = fcmp ole float %a, 2.0
  %r = select i1 %c, float %a, float 2.0
  ret float %r
}
