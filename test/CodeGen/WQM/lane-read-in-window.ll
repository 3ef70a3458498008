; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t

; The atomic optimizer broadcasts the counter with a lane read, which is exact. Its
; result must not get the register of the saved EXEC.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx float @helper(float) memory(none)

; CHECK-LABEL: append:
; CHECK: global_atomic_add
; CHECK: v_readfirstlane_b32 [[OLD:s[0-9]+]],
; CHECK-NOT: s_mov_b32 exec_lo, [[OLD]]{{$}}
; CHECK: {{[[:space:]]v_.*}}[[OLD]]
define amdgpu_ps float @append(<8 x i32> inreg %image, <4 x i32> inreg %sampler, ptr addrspace(1) inreg %counter, float %x, ptr addrspace(1) %out) {
  %u = call amdgpu_gfx float @helper(float %x)
  %slot = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  store volatile i32 %slot, ptr addrspace(1) %out
  %scale = load volatile float, ptr addrspace(1) %out
  %s = fmul float %u, %scale
  %r = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}
