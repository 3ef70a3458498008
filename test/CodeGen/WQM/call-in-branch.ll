; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t

; The counter gets 1 from each live pixel that takes the branch. If only helper
; lanes take it, there is no call.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: main:
; CHECK: s_mov_b32 [[LIVE:s[0-9]+]], exec_lo
; CHECK: s_and{{(_saveexec)?}}_b32 {{.*}}[[LIVE]]
; CHECK-NEXT: s_cbranch_execz [[AFTER:.LBB[0-9_]+]]
; CHECK: s_swappc_b64
; CHECK: [[AFTER]]:
define internal amdgpu_gfx void @count_pixel(ptr addrspace(1) %counter) noinline {
  %old = atomicrmw add ptr addrspace(1) %counter, i32 1 syncscope("agent") monotonic
  ret void
}

define amdgpu_ps <4 x float> @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, ptr addrspace(1) inreg %counter, float %u) {
entry:
  %inside = fcmp ogt float %u, 0.5
  br i1 %inside, label %count, label %sample
count:
  call amdgpu_gfx void @count_pixel(ptr addrspace(1) %counter)
  br label %sample
sample:
  %v = fmul float %u, %u
  %texel = call <4 x float> @llvm.amdgcn.image.sample.1d.v4f32.f32(i32 15, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %texel
}
