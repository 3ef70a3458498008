; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; dpp(a) - b and dpp(b) - a are different values, which machine-cse must not merge.
target triple = "amdgcn-amd-amdpal"

; CHECK-DAG: v_sub_f32_dpp v{{[0-9]}}, v0, v1
; CHECK-DAG: v_sub_f32_dpp v{{[0-9]}}, v1, v0
define amdgpu_ps <2 x float> @mirrored(float %a, float %b) {
  %next.a = call float @llvm.amdgcn.update.dpp(float poison, float %a, i32 245, i32 15, i32 15, i1 true)
  %next.b = call float @llvm.amdgcn.update.dpp(float poison, float %b, i32 245, i32 15, i32 15, i1 true)
  %x = fsub float %next.a, %b
  %y = fsub float %next.b, %a
  %r0 = insertelement <2 x float> poison, float %x, i32 0
  %r1 = insertelement <2 x float> %r0, float %y, i32 1
  ret <2 x float> %r1
}
