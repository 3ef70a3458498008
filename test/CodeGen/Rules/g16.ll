; RUN: %check-rule -mcpu=gfx1030

; The gradients were halves, and the coordinate was not.
target triple = "amdgcn-amd-amdpal"

; CHECK: image_sample_d_g16
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, half %dx, half %dy, float %u) {
  %x = fpext half %dx to float
  %y = fpext half %dy to float
  %texel = call float @llvm.amdgcn.image.sample.d.1d(i32 1, float %x, float %y, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}
