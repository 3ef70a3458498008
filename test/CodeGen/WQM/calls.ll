; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s 2>%t | FileCheck %s
; RUN: FileCheck --check-prefix=WARNING %s < %t

target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx float @writes(float)
declare amdgpu_gfx float @reads(float) memory(read)

; CHECK-LABEL: result_unread:
; CHECK: s_and_b32 exec_lo
; CHECK-NOT: s_wqm
; CHECK: s_swappc_b64
; WARNING-NOT: result_unread
define amdgpu_ps float @result_unread(float %u) {
  %x = call amdgpu_gfx float @writes(float %u)
  %y = call amdgpu_gfx float @reads(float %u)
  %r = call float @llvm.amdgcn.wqm(float %y)
  ret float %r
}

; WARNING: warning: {{.*}} result_read {{.*}} helper lanes run this call
define amdgpu_ps float @result_read(float %u) {
  %x = call amdgpu_gfx float @writes(float %u)
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; The allocator copies %u right after the call, which must be in WQM again.
; CHECK-LABEL: copied_after_call:
; CHECK: s_and_b32 exec_lo
; CHECK-NEXT: s_swappc_b64
; CHECK-NEXT: s_wqm_b32 exec_lo
; CHECK: .set copied_after_call.has_indirect_call, 1
define amdgpu_ps float @copied_after_call(ptr inreg %callee, float %u) {
  call amdgpu_gfx void %callee()
  %x = call amdgpu_gfx float @reads(float %u)
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; A demote splits the block, and the call in the new one still clobbers v0.
; CHECK-LABEL: call_after_demote:
; CHECK: s_swappc_b64
; CHECK: global_store_dword v[{{.*}}], v{{[4-9][0-9]}}
define amdgpu_ps void @call_after_demote(i1 %keep, i32 %x) {
  call void @llvm.amdgcn.wqm.demote(i1 %keep)
  %y = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 %x)
  call amdgpu_gfx void null(i32 %y)
  store i32 %y, ptr addrspace(1) null
  ret void
}
