; RUN: %check-rule -mcpu=gfx1030

; A plain load reads mip level zero.
target triple = "amdgcn-amd-amdpal"

; CHECK: image_load v0, v0,
define amdgpu_ps float @f(<8 x i32> inreg %image, i32 %x) {
  %texel = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 0, <8 x i32> %image, i32 0, i32 0)
  ret float %texel
}
