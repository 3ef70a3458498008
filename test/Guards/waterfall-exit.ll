; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=waterfall-exit -quadrille-disable=combiner | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs -quadrille-disable=combiner
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; %place is spilled around the waterfall loop, and reloaded right after it.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; CHECK: s_cbranch_execnz
; CHECK-NOT: buffer_load
; CHECK: s_mov_b32 exec_lo,
define amdgpu_ps float @main(ptr addrspace(4) inreg %table, <8 x i32> inreg %base, <4 x i32> inreg %sampler, <4 x i32> inreg %buffer, i32 inreg %mode, i32 %material, i32 %place, float %u, float %v) #0 {
entry:
  %slot = getelementptr <8 x i32>, ptr addrspace(4) %table, i32 %material
  %image = load <8 x i32>, ptr addrspace(4) %slot
  %plain = call float @llvm.amdgcn.image.sample.l.2d.f32.f32(i32 1, float %u, float %v, float %u, <8 x i32> %base, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %textured = icmp sge i32 %mode, 0
  br i1 %textured, label %sample, label %join

sample:
  %texel = call float @llvm.amdgcn.image.sample.lz.2d.f32.f32(i32 1, float %plain, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %u, <4 x i32> %buffer, i32 %place, i32 128, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %plain, <4 x i32> %buffer, i32 %place, i32 192, i32 0)
  br label %join

join:
  %colour = phi float [ %plain, %entry ], [ %texel, %sample ]
  %sum = fadd float %u, %colour
  ret float %sum
}

attributes #0 = { "amdgpu-num-vgpr"="12" }
