; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=vote-on-vote | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s -stop-after=codegenprepare | FileCheck %s

; Lanes leave on different steps, so %even differs between them after the loop.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; CHECK-LABEL: @main(
; CHECK: done:
; CHECK: call {{.*}}ballot
define amdgpu_cs float @main(i32 %x) {
entry:
  %limit = and i32 %x, 3
  br label %loop

loop:
  %step = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %step, 1
  %odd = trunc i32 %step to i1
  %odd.lanes = call i32 @llvm.amdgcn.ballot.i32(i1 %odd)
  %even = icmp eq i32 %odd.lanes, 0
  %leave = icmp uge i32 %step, %limit
  br i1 %leave, label %done, label %loop

done:
  %even.lanes = call i32 @llvm.amdgcn.ballot.i32(i1 %even)
  %none = icmp eq i32 %even.lanes, 0
  %result = select i1 %none, float 1.0, float 2.0
  ret float %result
}

; A vote on anything else that is uniform still goes.
; CHECK-LABEL: @uniform(
; CHECK: uitofp i1 %zero
define amdgpu_cs float @uniform(i32 inreg %x) {
entry:
  %zero = icmp eq i32 %x, 0
  br label %next

next:
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 %zero)
  %any = icmp ne i32 %lanes, 0
  %result = uitofp i1 %any to float
  ret float %result
}
