; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj %s -o %t

; The result of an exact lane read must not get the register of the saved EXEC.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: append:
; CHECK: global_atomic_add
; CHECK: v_readfirstlane_b32 [[OLD:s[0-9]+]],
; CHECK-NOT: s_mov_b32 exec_lo, [[OLD]]{{$}}
; CHECK: {{[[:space:]]v_.*}}[[OLD]]
define amdgpu_ps float @append(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %x, ptr addrspace(1) %p, i32 %n) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %n monotonic
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %old)
  store volatile i32 %first, ptr addrspace(1) %p
  %scale = load volatile float, ptr addrspace(1) %p
  %s = fmul float %x, %scale
  %r = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}
