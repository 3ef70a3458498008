; RUN: %check-rule -mcpu=gfx1030

; The multiply clamps its own result.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_mul_f32_e64 v0, v0, v1 clamp
define amdgpu_ps float @f(float %a, float %b) {
  %product = fmul float %a, %b
  %r = call float @llvm.amdgcn.fmed3(float %product, float 0.0, float 1.0)
  ret float %r
}
