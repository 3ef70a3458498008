; RUN: %check-rule -mcpu=gfx1030

; Coordinates that were halves share a register.
target triple = "amdgcn-amd-amdpal"

; CHECK: image_sample v0, v0, {{.*}} a16
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, half %u, half %v) {
  %x = fpext half %u to float
  %y = fpext half %v to float
  %texel = call float @llvm.amdgcn.image.sample.2d(i32 1, float %x, float %y, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}
