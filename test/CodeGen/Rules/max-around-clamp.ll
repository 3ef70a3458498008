; RUN: %check-rule -mcpu=gfx1030

; What has been clamped is not below zero.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_mul_f32_e64 v0, v0, v1 clamp
; CHECK-NOT: v_max
define amdgpu_ps float @f(float %a, float %b) {
  %product = fmul float %a, %b
  %clamped = call float @llvm.amdgcn.fmed3(float %product, float 0.0, float 1.0)
  %r = call float @llvm.maxnum(float %clamped, float 0.0)
  ret float %r
}
