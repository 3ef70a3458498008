; RUN: %gisel -mcpu=gfx1030 -quadrille-disable-rule=image-merge < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Loads with the same address registers but different dimensions read different texels. They must
; stay two instructions.
target triple = "amdgcn-amd-amdpal"

; FAULT: image_load {{.*}} dmask:0x3 dim:SQ_RSRC_IMG_2D
; FAULT-NOT: image_load

; CHECK-LABEL: two_views:
; CHECK-DAG: image_load {{.*}} dim:SQ_RSRC_IMG_2D
; CHECK-DAG: image_load {{.*}} dim:SQ_RSRC_IMG_1D_ARRAY
define amdgpu_ps float @two_views(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %flat = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %layered = call float @llvm.amdgcn.image.load.1darray.f32.i32(i32 2, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %r = fsub float %flat, %layered
  ret float %r
}
