; DEFINE: %{check} = %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: not %{check} -quadrille-disable-rule=waterfall-inputs | FileCheck %s --check-prefix=FAULT
; RUN: %{check}
target triple = "amdgcn-amd-amdpal"

; With so few VGPRs, the top of the loop reloads one part of the descriptor over another.
; FAULT: wrong
define amdgpu_ps float @f(ptr addrspace(1) %at, i32 %x, <3 x float> %kept) "amdgpu-num-vgpr"="10" {
  %loaded = load <8 x i32>, ptr addrspace(1) %at
  %image = add <8 x i32> %loaded, splat (i32 1)
  %texel = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %r = call float @llvm.vector.reduce.fadd(float %texel, <3 x float> %kept)
  ret float %r
}
