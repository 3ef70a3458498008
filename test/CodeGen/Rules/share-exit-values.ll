; RUN: %check-rule -mcpu=gfx1030

; The variable keeps one register, in the loop and after it.
target triple = "amdgcn-amd-amdpal"

; CHECK: Loop Header
; CHECK-NOT: v_mov_b32
; CHECK: ; return
define amdgpu_ps float @f(float %first, float %limit) {
entry:
  br label %loop
loop:
  %x = phi float [ %first, %entry ], [ %next, %step ]
  %done = fcmp ogt float %x, %limit
  br i1 %done, label %exit, label %step
step:
  %next = fadd float %x, %x
  store volatile float %next, ptr addrspace(3) null
  br label %loop
exit:
  ret float %x
}
