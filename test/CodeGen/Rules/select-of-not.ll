; LLVM 23 does this much itself.
; RUN: %if llvm-22 %{ %check-rule -mcpu=gfx1030 %} %else %{ %gisel -mcpu=gfx1030 < %s | FileCheck %s %}

; The sides of the select change places.
target triple = "amdgcn-amd-amdpal"

; CHECK-NOT: s_xor
; CHECK: v_cndmask_b32_e32 v0, v1, v2
define amdgpu_ps float @f(float %x, float %a, float %b) {
  %nan = call i1 @llvm.amdgcn.class(float %x, i32 3)
  %number = xor i1 %nan, true
  %r = select i1 %number, float %a, float %b
  ret float %r
}
