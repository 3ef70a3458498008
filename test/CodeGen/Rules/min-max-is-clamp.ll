; LLVM 23 does this much itself.
; RUN: %if llvm-22 %{ %check-rule -mcpu=gfx1030 %} %else %{ %gisel -mcpu=gfx1030 < %s | FileCheck %s %}

; The multiply clamps its own result.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_mul_f32_e64 v0, v0, v1 clamp
define amdgpu_ps float @f(float %a, float %b) {
  %product = fmul float %a, %b
  %low = call float @llvm.maxnum(float %product, float 0.0)
  %r = call float @llvm.minnum(float %low, float 1.0)
  ret float %r
}
