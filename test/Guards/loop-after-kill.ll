; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=loop-after-kill | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s

; FAULT: @endless: wrong: the code does not end
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @endless(float %x) {
entry:
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %loop, label %exit
loop:
  call void @llvm.amdgcn.kill(i1 false)
  br label %loop
exit:
  ret float %x
}

; The vector unit computes the condition of this loop, which is 0 with no lane on.
; CHECK-LABEL: ahead:
; CHECK: s_cbranch_execnz
define amdgpu_ps float @ahead(i32 inreg %rounds, float %x) {
entry:
  %few = and i32 %rounds, 3
  %limit = uitofp i32 %few to float
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %then, label %exit
then:
  %large = fcmp olt float %x, -1.0e9
  call void @llvm.amdgcn.wqm.demote(i1 %large)
  br label %loop
loop:
  %t = phi float [ 0.0, %then ], [ %next, %loop ]
  %y = phi float [ %x, %then ], [ %twice, %loop ]
  %twice = fadd float %y, %y
  %next = fadd float %t, 1.0
  %done = fcmp ogt float %next, %limit
  br i1 %done, label %exit, label %loop
exit:
  %r = phi float [ %x, %entry ], [ %twice, %loop ]
  ret float %r
}

; CHECK-LABEL: all_lanes_here:
; CHECK-NOT: s_cbranch_execnz
; CHECK: .Lfunc_end
define amdgpu_ps float @all_lanes_here(i32 inreg %rounds, float %x) {
entry:
  %few = and i32 %rounds, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %y = phi float [ %x, %entry ], [ %twice, %loop ]
  %twice = fadd float %y, %y
  %small = fcmp olt float %twice, 9.0
  call void @llvm.amdgcn.kill(i1 %small)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %few
  br i1 %again, label %loop, label %exit
exit:
  ret float %twice
}
