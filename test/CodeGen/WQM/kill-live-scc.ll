; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj < %s -o %t

; A uniform branch that follows a kill must test its own condition. The mask updates of a kill
; overwrite SCC, so none of them may sit between the compare and the branch that reads it.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: branch_after_kill:
; CHECK: s_and_b32 [[LIVE:s[0-9]+]], [[LIVE]], vcc_lo
; CHECK-NEXT: s_cbranch_scc0
; CHECK: s_and_b32 exec_lo, exec_lo, vcc_lo
; CHECK-NEXT: s_cmp_eq_u32 s4, 7
; CHECK-NEXT: s_cbranch_scc1
define amdgpu_ps void @branch_after_kill(ptr addrspace(8) inreg %buf, i32 inreg %mode, float %alpha) {
entry:
  %keep = fcmp ogt float %alpha, 0.5
  %plain = icmp eq i32 %mode, 7
  call void @llvm.amdgcn.kill(i1 %keep)
  br i1 %plain, label %done, label %log
log:
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %alpha, ptr addrspace(8) %buf, i32 0, i32 0, i32 0)
  br label %done
done:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %alpha, float %alpha, float %alpha, float %alpha, i1 true, i1 true)
  ret void
}
