; RUN: %check-rule -mcpu=gfx1030

; Only blue is read.
target triple = "amdgcn-amd-amdpal"

; CHECK: image_sample v0, {{.*}} dmask:0x4
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %texel = call <4 x float> @llvm.amdgcn.image.sample.1d(i32 15, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %blue = extractelement <4 x float> %texel, i32 2
  ret float %blue
}
