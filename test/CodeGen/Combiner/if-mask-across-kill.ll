; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; The end of an if may restore the mask that it saved, unless that would revive a killed lane.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: no_kill:
; CHECK: s_mov_b32 [[WHOLE:s[0-9]+]], exec_lo
; CHECK-NOT: s_xor_b32
; CHECK: s_or_b32 exec_lo, exec_lo, [[WHOLE]]
define amdgpu_ps void @no_kill(ptr addrspace(1) %out, float %x) {
entry:
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
else:
  store volatile float 2.0, ptr addrspace(3) null
  br label %end
end:
  store volatile i32 3, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: kill:
; CHECK: s_xor_b32 [[SKIPPED:s[0-9]+]], exec_lo,
; CHECK: s_cbranch_scc0
; CHECK: s_andn2_saveexec_b32 [[DONE:s[0-9]+]], [[SKIPPED]]
; CHECK: s_or_b32 exec_lo, exec_lo, [[DONE]]
define amdgpu_ps void @kill(ptr addrspace(1) %out, float %x, float %alpha) {
entry:
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
else:
  %keep = fcmp ogt float %alpha, 0.5
  call void @llvm.amdgcn.kill(i1 %keep)
  br label %end
end:
  store volatile i32 3, ptr addrspace(1) %out
  ret void
}
