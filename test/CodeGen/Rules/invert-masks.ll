; RUN: %check-rule -mcpu=gfx1030

; The short encoding of a select takes a constant only for false.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_cmp_nlt_f32
; CHECK-NEXT: v_cndmask_b32_e32 v0, 1.0, v2
define amdgpu_ps float @f(float %a, float %b, float %c) {
  %less = fcmp olt float %a, %b
  %r = select i1 %less, float 1.0, float %c
  ret float %r
}
