; RUN: %check-rule -mcpu=gfx1030

; Level zero has an instruction of its own.
target triple = "amdgcn-amd-amdpal"

; CHECK: image_sample_lz v0, v0,
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %texel = call float @llvm.amdgcn.image.sample.l.1d(i32 1, float %u, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}
