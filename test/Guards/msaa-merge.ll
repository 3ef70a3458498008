; RUN: %gisel -mcpu=gfx1200 -quadrille-disable-rule=msaa-merge < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; Loads of different samples of one texel may become an image_msaa_load only when they ask for the
; same channel. Red is read from two samples here and blue from two others; both must be fetched.
target triple = "amdgcn-amd-amdpal"

; FAULT: image_msaa_load {{.*}} dmask:0x1
; FAULT-NOT: image_

; CHECK-LABEL: red_and_blue:
; CHECK-DAG: image_{{(msaa_)?}}load {{.*}} dmask:0x{{[15] }}
; CHECK-DAG: image_{{(msaa_)?}}load {{.*}} dmask:0x{{[45] }}
define amdgpu_ps <4 x float> @red_and_blue(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %r0 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %r1 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %b2 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 4, i32 %x, i32 %y, i32 2, <8 x i32> %img, i32 0, i32 0)
  %b3 = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32(i32 4, i32 %x, i32 %y, i32 3, <8 x i32> %img, i32 0, i32 0)
  %v0 = insertelement <4 x float> poison, float %r0, i32 0
  %v1 = insertelement <4 x float> %v0, float %r1, i32 1
  %v2 = insertelement <4 x float> %v1, float %b2, i32 2
  %v3 = insertelement <4 x float> %v2, float %b3, i32 3
  ret <4 x float> %v3
}
