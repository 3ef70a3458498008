; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-disable=calls,legalizer,regbanks,combiner,wqm < %s | FileCheck %s

; The two reads become alike once the zero level goes. si-load-store-opt would merge them as if each
; half took a dword.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: red_and_green:
; CHECK-DAG: image_sample_lz {{.*}} dmask:0x1 {{.*}}d16
; CHECK-DAG: image_sample_lz {{.*}} dmask:0x2 {{.*}}d16
define amdgpu_ps <2 x float> @red_and_green(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %first = call <4 x half> @llvm.amdgcn.image.sample.lz.1d.v4f16.f32(i32 15, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %second = call <4 x half> @llvm.amdgcn.image.sample.l.1d.v4f16.f32(i32 15, float %u, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %red = extractelement <4 x half> %first, i32 0
  %green = extractelement <4 x half> %second, i32 1
  %red.wide = fpext half %red to float
  %green.wide = fpext half %green to float
  %part = insertelement <2 x float> poison, float %red.wide, i32 0
  %both = insertelement <2 x float> %part, float %green.wide, i32 1
  ret <2 x float> %both
}

; It looks for a status only in one of the two.
; CHECK-LABEL: second_has_status:
; CHECK-DAG: image_load {{.*}} dmask:0x1
; CHECK-DAG: image_load {{.*}} dmask:0x2 {{.*}}tfe
define amdgpu_ps <3 x float> @second_has_status(<8 x i32> inreg %image, i32 %x) {
  %red = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %both = call {float, i32} @llvm.amdgcn.image.load.1d(i32 2, i32 %x, <8 x i32> %image, i32 1, i32 0)
  %green = extractvalue {float, i32} %both, 0
  %status = extractvalue {float, i32} %both, 1
  %bits = bitcast i32 %status to float
  %one = insertelement <3 x float> poison, float %red, i32 0
  %two = insertelement <3 x float> %one, float %green, i32 1
  %all = insertelement <3 x float> %two, float %bits, i32 2
  ret <3 x float> %all
}
