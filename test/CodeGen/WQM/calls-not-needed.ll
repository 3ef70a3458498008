; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t

; These calls may write, and helpers need nothing from them.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx void @fills(ptr addrspace(5))

; CHECK-LABEL: {{^}}variable:
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @variable(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) {
  %a = alloca float, addrspace(5)
  call amdgpu_gfx void @fills(ptr addrspace(5) %a)
  %w = load float, ptr addrspace(5) %a
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %r = fadd float %t, %w
  ret float %r
}

declare float @gives(float)
declare void @takes_many(<32 x float>, float)

; CHECK-LABEL: {{^}}stack_argument:
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @stack_argument(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) {
  %w = call float @gives(float %x)
  call void @takes_many(<32 x float> zeroinitializer, float %w)
  %t1 = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t1
}

declare amdgpu_gfx float @gives_gfx(float)

; CHECK-LABEL: {{^}}stored:
; CHECK: s_and_b32 exec_lo
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @stored(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) {
  %a = alloca float, addrspace(5)
  %v = call amdgpu_gfx float @gives_gfx(float %x)
  store volatile float %v, ptr addrspace(5) %a
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %w = load float, ptr addrspace(5) %a
  %r = fadd float %t, %w
  ret float %r
}

declare amdgpu_gfx float @pure(ptr addrspace(5) byval(float)) memory(argmem: read)

; CHECK-LABEL: {{^}}by_value:
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @by_value(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr inreg %fp, float %x) {
  %a = alloca float, addrspace(5)
  store float %x, ptr addrspace(5) %a
  call amdgpu_gfx void %fp(float %x)
  %u = call amdgpu_gfx float @pure(ptr addrspace(5) byval(float) %a)
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}

declare amdgpu_gfx i32 @decides(float)

; CHECK-LABEL: {{^}}steers_a_store:
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @steers_a_store(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p) {
  %w = call amdgpu_gfx i32 @decides(float %x)
  %c = icmp eq i32 %w, 0
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr addrspace(1) %p
  br label %b
b:
  %t1 = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t1
}
