; RUN: %check-rule -mcpu=gfx1030

; Without a modifier, the multiply has the short encoding.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_mul_f32_e32 v0, 0xc0400000, v0
define amdgpu_ps float @f(float %x) {
  %minus = fneg float %x
  %r = fmul float %minus, 3.0
  ret float %r
}
