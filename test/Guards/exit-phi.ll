; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=exit-phi | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs

; FAULT: @vote: wrong
target triple = "amdgcn-amd-amdhsa"

define i1 @vote(i32 inreg %a, i32 %b) {
entry:
  %n = and i32 %a, 7
  %m = and i32 %b, 7
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %all.done = icmp eq i32 %i, %n
  br i1 %all.done, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %this.done = icmp ugt i32 %next, %m
  br i1 %this.done, label %exit, label %head
exit:
  %way = phi i32 [ 1, %head ], [ 2, %latch ]
  %first = icmp eq i32 %way, 1
  %lanes = call i64 @llvm.amdgcn.ballot(i1 %first)
  %r = icmp ne i64 %lanes, 0
  ret i1 %r
}

define void @count(i32 inreg %a, i32 %b, ptr addrspace(1) inreg %total) {
entry:
  %n = and i32 %a, 7
  %m = and i32 %b, 7
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %all.done = icmp eq i32 %i, %n
  br i1 %all.done, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %this.done = icmp ugt i32 %next, %m
  br i1 %this.done, label %exit, label %head
exit:
  %way = phi i32 [ 1, %head ], [ 2, %latch ]
  %old = atomicrmw add ptr addrspace(1) %total, i32 %way syncscope("agent") monotonic
  ret void
}
