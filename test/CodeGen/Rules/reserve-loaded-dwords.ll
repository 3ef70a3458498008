; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The first load has a gap, which the sampler would otherwise be loaded into.
target triple = "amdgcn-amd-amdpal"

; CHECK: s_load_dwordx16
; CHECK-NEXT: s_load_dwordx4
define amdgpu_ps float @f(ptr addrspace(4) inreg %set, float inreg %bias, float %u) {
  %buffer = load <4 x i32>, ptr addrspace(4) %set, !invariant.load !0
  %image.at = getelementptr i8, ptr addrspace(4) %set, i64 32
  %image = load <8 x i32>, ptr addrspace(4) %image.at, !invariant.load !0
  %sampler.at = getelementptr i8, ptr addrspace(4) %set, i64 512
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.at, !invariant.load !0
  %texel = call float @llvm.amdgcn.image.sample.lz.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %scale = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 0, i32 0)
  %scaled = fmul float %texel, %scale
  %r = fadd float %scaled, %bias
  ret float %r
}

!0 = !{}
