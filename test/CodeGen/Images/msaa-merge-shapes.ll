; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -filetype=obj < %s -o %t

; Loads become an image_msaa_load only if their results have an element for each channel, and they
; are not volatile.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: one_channel_in_a_vector:
; CHECK-COUNT-2: image_load
define amdgpu_ps <2 x float> @one_channel_in_a_vector(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %a = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %b = call <2 x float> @llvm.amdgcn.image.load.2dmsaa(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %sum = fadd <2 x float> %a, %b
  ret <2 x float> %sum
}

; CHECK-LABEL: volatile_loads:
; CHECK-COUNT-2: image_load
define amdgpu_ps float @volatile_loads(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 -2147483648)
  %b = call float @llvm.amdgcn.image.load.2dmsaa(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 -2147483648)
  %sum = fadd float %a, %b
  ret float %sum
}
