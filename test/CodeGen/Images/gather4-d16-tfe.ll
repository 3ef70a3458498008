; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; A d16 gather4 with a residency status is valid IR: two registers of texels and one of status.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: sparse_gather:
; CHECK: image_gather4_lz {{.*}} tfe
define amdgpu_ps <4 x half> @sparse_gather(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u, float %v) {
  %g = call { <4 x half>, i32 } @llvm.amdgcn.image.gather4.lz.2d.sl_v4f16i32s.f32(i32 1, float %u, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 1, i32 0)
  %texels = extractvalue { <4 x half>, i32 } %g, 0
  %status = extractvalue { <4 x half>, i32 } %g, 1
  %resident = icmp eq i32 %status, 0
  %r = select i1 %resident, <4 x half> %texels, <4 x half> zeroinitializer
  ret <4 x half> %r
}
