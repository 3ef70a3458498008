; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx900 -O0 -filetype=obj < %s -o %t

; GFX9 counts the result of a packed d16 gather4 as four registers although it fills two, so the
; instruction must be given four.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: gather_half:
; CHECK: image_gather4_lz v[{{0:3|1:4|2:5|3:6|4:7|5:8|6:9|7:10|8:11}}], {{.*}} d16
define amdgpu_ps <4 x half> @gather_half(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %v) {
  %g = call <4 x half> @llvm.amdgcn.image.gather4.lz.2d.v4f16.f32(i32 2, float %u, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret <4 x half> %g
}
