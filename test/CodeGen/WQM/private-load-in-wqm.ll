; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t

; A private load is a buffer_load here, whose descriptor has no useful bound. So
; helper lanes need its index.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: table:
; CHECK: s_wqm_b32 exec_lo
; CHECK-NOT: s_and_b32 exec_lo
; CHECK: buffer_load_dword v{{[0-9]+}}, v{{[0-9]+}}, s[12:15], 0 offen
define amdgpu_ps <4 x float> @table(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %buffer, i32 %i, float %x) {
  %table = alloca [128 x float], addrspace(5)
  store volatile float %x, ptr addrspace(5) %table
  %index = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %i, i32 0, i32 -2147483648)
  %other = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %i, i32 8, i32 -2147483648)
  %first = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %i, i32 16, i32 -2147483648)
  %p = getelementptr float, ptr addrspace(5) %table, i32 %index
  %value = load volatile float, ptr addrspace(5) %p
  %second = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %i, i32 32, i32 -2147483648)
  %u = fadd float %first, %second
  %texel = call <4 x float> @llvm.amdgcn.image.sample.1d.v4f32.f32.v8i32.v4i32(i32 15, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %with = insertelement <4 x float> %texel, float %value, i32 0
  %colour = insertelement <4 x float> %with, float %other, i32 1
  ret <4 x float> %colour
}
