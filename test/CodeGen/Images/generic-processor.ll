; RUN: %gisel -mcpu=generic < %s | FileCheck %s
; RUN: %gisel -mcpu=generic-hsa < %s | FileCheck %s
; RUN: %gisel -mcpu=generic -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=generic-hsa -O0 -filetype=obj < %s -o %t

; The generic processors have the image instructions of GFX6.
target triple = "amdgcn-amd-amdpal"

; CHECK: image_sample
define amdgpu_ps <4 x float> @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %texel = call <4 x float> @llvm.amdgcn.image.sample.1d(i32 15, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %texel
}

; CHECK: image_get_lod
define amdgpu_ps float @level(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %level = call float @llvm.amdgcn.image.getlod.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %level
}
