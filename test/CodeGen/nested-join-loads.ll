; RUN: %gisel -mcpu=gfx900 -pass-remarks=quadrille-hoist-join-loads %s -o %t 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs

; Each join loads 16 dwords. Those of the outer one are all that may be in flight.
; CHECK-COUNT-4: remark: {{.*}} issued a load ahead
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @f(ptr addrspace(8) inreg %b, ptr addrspace(1) %o, i32 %x) {
e:
  br label %h0
h0:
  %l0 = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %b, i32 %x, i32 0, i32 0)
  %c0 = icmp sgt i32 %l0, 0
  br i1 %c0, label %h1, label %j0
h1:
  %l1 = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %b, i32 %x, i32 4, i32 0)
  %c1 = icmp sgt i32 %l1, 1
  br i1 %c1, label %h2, label %j1
h2:
  br label %j2
j2:
  %r2 = sitofp i32 %x to float
  br label %j1
j1:
  %p1 = phi float [0.0,%h1],[%r2,%j2]
  %v1_0 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 320, i32 0)
  %a1_0 = call float @llvm.vector.reduce.fadd.v4f32(float %p1, <4 x float> %v1_0)
  %v1_1 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 336, i32 0)
  %a1_1 = call float @llvm.vector.reduce.fadd.v4f32(float %a1_0, <4 x float> %v1_1)
  %v1_2 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 352, i32 0)
  %a1_2 = call float @llvm.vector.reduce.fadd.v4f32(float %a1_1, <4 x float> %v1_2)
  %v1_3 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 368, i32 0)
  %r1 = call float @llvm.vector.reduce.fadd.v4f32(float %a1_2, <4 x float> %v1_3)
  br label %j0
j0:
  %p0 = phi float [0.0,%h0],[%r1,%j1]
  %v0_0 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 256, i32 0)
  %a0_0 = call float @llvm.vector.reduce.fadd.v4f32(float %p0, <4 x float> %v0_0)
  %v0_1 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 272, i32 0)
  %a0_1 = call float @llvm.vector.reduce.fadd.v4f32(float %a0_0, <4 x float> %v0_1)
  %v0_2 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 288, i32 0)
  %a0_2 = call float @llvm.vector.reduce.fadd.v4f32(float %a0_1, <4 x float> %v0_2)
  %v0_3 = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %b, i32 %x, i32 304, i32 0)
  %r0 = call float @llvm.vector.reduce.fadd.v4f32(float %a0_2, <4 x float> %v0_3)
  store float %r0, ptr addrspace(1) %o
  ret void
}
