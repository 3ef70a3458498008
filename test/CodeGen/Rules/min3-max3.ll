; LLVM 23 does this much itself.
; RUN: %if llvm-22 %{ %check-rule -mcpu=gfx1030 %} %else %{ %gisel -mcpu=gfx1030 < %s | FileCheck %s %}

; Nothing else reads the inner max.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_max3_f32
define amdgpu_ps float @f(float %a, float %b, float %c) {
  %two = call float @llvm.maxnum(float %a, float %b)
  %three = call float @llvm.maxnum(float %two, float %c)
  ret float %three
}
