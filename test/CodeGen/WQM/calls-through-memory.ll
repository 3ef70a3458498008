; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t

; Helpers need what these calls and stores leave in memory.
target triple = "amdgcn-amd-amdpal"

declare [40 x float] @big(float) memory(none)

; CHECK-LABEL: {{^}}large_result:
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @large_result(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) {
  %r = call [40 x float] @big(float %x)
  %u = extractvalue [40 x float] %r, 3
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}

define internal amdgpu_gfx void @put(ptr addrspace(3) %p, float %x) noinline {
  store float %x, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}through_lds:
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: ds_write_b32
; CHECK-NOT: exec_lo
; CHECK: ds_read_b32
define amdgpu_ps float @through_lds(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(3) %p) {
  call amdgpu_gfx void @put(ptr addrspace(3) %p, float %x)
  %u = load volatile float, ptr addrspace(3) %p
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}

; CHECK-LABEL: {{^}}flat_store:
; CHECK: s_and_saveexec_b32
; CHECK-NEXT: flat_store_dword
; CHECK: buffer_store_dword
define amdgpu_ps float @flat_store(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr %q, i32 %k) {
  %a = alloca float, addrspace(5)
  %fl = addrspacecast ptr addrspace(5) %a to ptr
  %c = icmp eq i32 %k, 0
  %p = select i1 %c, ptr %fl, ptr %q
  %y = fmul float %x, %x
  store float %y, ptr %p
  %u = load float, ptr addrspace(5) %a
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}
