; RUN: %gisel -mcpu=gfx1030 -enable-misched=false -quadrille-verify -pass-remarks=quadrille-hoist < %s 2>&1 | FileCheck %s

; Each coordinate is computed ahead of the samples that one switch serves.
target triple = "amdgcn-amd-amdpal"

; CHECK: moved work for helper lanes ahead of a read that needs none
; CHECK: s_wqm_b32 exec_lo
; CHECK-NOT: image_sample
; CHECK: s_and_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: return to shader part epilog
define amdgpu_ps float @blur(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %at) {
  %a = call float @llvm.amdgcn.image.sample.1d(i32 1, float %at, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %1 = call float @llvm.amdgcn.sin(float %at)
  %2 = call float @llvm.amdgcn.sin(float %1)
  %3 = call float @llvm.amdgcn.sin(float %2)
  %b = call float @llvm.amdgcn.image.sample.1d(i32 1, float %3, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum = fadd float %a, %b
  ret float %sum
}
