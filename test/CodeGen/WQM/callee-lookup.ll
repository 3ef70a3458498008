; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t

; What is known of a callee holds however it is reached.
target triple = "amdgcn-amd-amdpal"

@al = alias float (<8 x i32>, <4 x i32>, float), ptr @tex
define amdgpu_gfx float @tex(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) noinline {
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}

; CHECK-LABEL: {{^}}by_alias:
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @by_alias(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) {
  %y = fmul float %x, %x
  %t = call amdgpu_gfx float @al(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %y)
  ret float %t
}

define amdgpu_gfx float @samples(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) noinline {
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}
define amdgpu_gfx float @plain(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) noinline {
  ret float %x
}

; CHECK-LABEL: {{^}}one_of_two:
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: s_and_saveexec
; CHECK: s_swappc_b64
define amdgpu_ps float @one_of_two(<8 x i32> inreg %im, <4 x i32> inreg %sa, i32 inreg %c, float %x) {
  %y = fmul float %x, %x
  %b = icmp eq i32 %c, 0
  %fp = select i1 %b, ptr @samples, ptr @plain
  %t = call amdgpu_gfx float %fp(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %y)
  ret float %t
}

declare amdgpu_gfx float @pure(float)
define internal amdgpu_gfx float @ddx(ptr addrspace(1) %p, float %x) noinline {
  %y = call amdgpu_gfx float @pure(float %x) memory(none)
  store float %y, ptr addrspace(1) %p
  %a = call float @llvm.amdgcn.update.dpp.f32(float poison, float %y, i32 245, i32 15, i32 15, i1 true)
  %d = fsub float %a, %y
  %w = call float @llvm.amdgcn.wqm.f32(float %d)
  ret float %w
}

; CHECK-LABEL: {{^}}in_guarded_copy:
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: {{saveexec|exec_lo,}}
; CHECK: s_swappc_b64
define amdgpu_ps float @in_guarded_copy(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p) {
  %y = fmul float %x, %x
  %v = call amdgpu_gfx float @ddx(ptr addrspace(1) %p, float %y)
  ret float %v
}
