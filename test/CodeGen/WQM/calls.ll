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
