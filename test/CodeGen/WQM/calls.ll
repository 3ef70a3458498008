; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx900 -quadrille-verify -filetype=obj %s -o %t

; Calls whose callee has no body here.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx float @writes(float)
declare amdgpu_gfx float @reads(float) memory(read)
declare amdgpu_gfx float @may_sample(float) memory(read) convergent
declare amdgpu_gfx void @fills(ptr addrspace(5)) memory(argmem: write)

; Each call is in the mode that its result needs, and the allocator's copy of %u
; is in WQM.
; CHECK-LABEL: result_unread:
; CHECK: s_wqm_b32
; CHECK: v_mov_b32_e32 v{{[0-9]+}}, v0
; CHECK: s_and_saveexec_b32 [[SAVED:s[0-9]+]],
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
; CHECK-NOT: exec_lo
; CHECK: s_mov_b32 exec_lo, [[SAVED]]
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @result_unread(float %u) {
  %x = call amdgpu_gfx float @writes(float %u)
  %y = call amdgpu_gfx float @reads(float %u)
  %r = call float @llvm.amdgcn.wqm(float %y)
  ret float %r
}

; CHECK-LABEL: address_from_call:
; CHECK: s_and_saveexec_b32
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
; CHECK-NOT: exec_lo
; CHECK: global_load_dword
define amdgpu_ps float @address_from_call(ptr addrspace(1) inreg %table, float %u) {
  %x = call amdgpu_gfx float @writes(float %u)
  %index = bitcast float %x to i32
  %at = getelementptr float, ptr addrspace(1) %table, i32 %index
  %item = load volatile float, ptr addrspace(1) %at
  %y = call amdgpu_gfx float @reads(float %u)
  %r = call float @llvm.amdgcn.wqm(float %y)
  %sum = fadd float %r, %item
  ret float %sum
}

; CHECK-LABEL: convergent_callee:
; CHECK: s_wqm_b32
; CHECK: v_mul_f32
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @convergent_callee(float %u) {
  %square = fmul float %u, %u
  %r = call amdgpu_gfx float @may_sample(float %square)
  ret float %r
}

; CHECK-LABEL: result_in_memory:
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @result_in_memory(float %u) {
  %out = alloca float, addrspace(5)
  store float %u, ptr addrspace(5) %out
  call amdgpu_gfx void @fills(ptr addrspace(5) %out)
  %x = load float, ptr addrspace(5) %out
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; The attribute counts on an indirect call too, and for that call alone.
; CHECK-LABEL: {{^}}indirect:
; CHECK: s_and_saveexec_b32
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
; CHECK: s_mov_b32 exec_lo,
; CHECK-NOT: exec_lo
; CHECK: s_swappc_b64
define amdgpu_ps float @indirect(ptr inreg %first, ptr inreg %second, float %u) {
  %x = fmul float %u, %u
  call amdgpu_gfx void %first(float %x)
  %y = call amdgpu_gfx float %second(float %x) memory(read)
  %r = call float @llvm.amdgcn.wqm(float %y)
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
