; RUN: %check-rule -mcpu=gfx1030

; A square is never -0, and the bound is a number.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_min_f32
define amdgpu_ps float @f(float %x) {
  %square = fmul float %x, %x
  %nearer = fcmp olt float %square, 1000.0
  %best = select i1 %nearer, float %square, float 1000.0
  ret float %best
}
