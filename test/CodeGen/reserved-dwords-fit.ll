; RUN: %gisel -mcpu=gfx1030 -filetype=obj %s -o %t

; The first part spills. That gives the second no right to keep 36 dwords for one sample.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @f(<8 x i32> inreg %i, <4 x i32> inreg %s, ptr addrspace(1) inreg %o, float %x) "amdgpu-num-vgpr"="24" {
  %many = load volatile <64 x float>, ptr addrspace(1) %o
  store volatile <64 x float> %many, ptr addrspace(1) %o
  %g0 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 0.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e0 = extractelement <4 x float> %g0, i32 0
  %g1 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 1.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e1 = extractelement <4 x float> %g1, i32 0
  %g2 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 2.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e2 = extractelement <4 x float> %g2, i32 0
  %g3 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 3.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e3 = extractelement <4 x float> %g3, i32 0
  %g4 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 4.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e4 = extractelement <4 x float> %g4, i32 0
  %g5 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 5.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e5 = extractelement <4 x float> %g5, i32 0
  %g6 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 6.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e6 = extractelement <4 x float> %g6, i32 0
  %g7 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 7.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e7 = extractelement <4 x float> %g7, i32 0
  %g8 = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %x, float 8.0, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  %e8 = extractelement <4 x float> %g8, i32 0
  %r = call <4 x float> @llvm.amdgcn.image.sample.d.3d.v4f32.f32.f32(i32 15, float %e0, float %e1, float %e2, float %e3, float %e4, float %e5, float %e6, float %e7, float %e8, <8 x i32> %i, <4 x i32> %s, i1 0, i32 0, i32 0)
  ret <4 x float> %r
}
