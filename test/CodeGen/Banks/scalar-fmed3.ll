; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; Without Quadrille: a scalar max and min become a G_AMDGPU_FMED3 with an SGPR result, which cannot be selected.
; With it: it compiles, and clamps %x to [2, 4].
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps float @scalar_fmed3(float inreg %x) {
  %low = call nnan float @llvm.maxnum.f32(float %x, float 2.0)
  %result = call nnan float @llvm.minnum.f32(float %low, float 4.0)
  ret float %result
}

; CHECK: v_med3_num_f32 v0, s{{[0-9]+}}, 2.0, 4.0
