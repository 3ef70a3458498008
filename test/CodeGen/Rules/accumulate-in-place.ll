; RUN: %check-rule -mcpu=gfx1030

; The addends are parts of a texel.
target triple = "amdgcn-amd-amdpal"

; CHECK-COUNT-2: v_fmac_f32_e32
define amdgpu_ps <2 x float> @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v, float %a, float %b) {
  %texel = call <2 x float> @llvm.amdgcn.image.sample.2d(i32 3, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %red = extractelement <2 x float> %texel, i32 0
  %green = extractelement <2 x float> %texel, i32 1
  %x = call float @llvm.fma(float %a, float %b, float %red)
  %y = call float @llvm.fma(float %a, float %a, float %green)
  %one = insertelement <2 x float> poison, float %x, i32 0
  %both = insertelement <2 x float> %one, float %y, i32 1
  ret <2 x float> %both
}
