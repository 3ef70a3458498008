; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=shared-header | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs

; FAULT: @flag: wrong
; FAULT: @exit: wrong
target triple = "amdgcn-amd-amdhsa"

; A compare of the inner loop is read after it.
define i32 @flag(i32 %x) {
entry:
  br label %head
head:
  %a = phi i32 [ %x, %entry ], [ %a1, %head ], [ %a2, %latch ]
  %a1 = lshr i32 %a, 1
  %bit = and i32 %a, 2
  %f = icmp eq i32 %bit, 0
  %small = icmp ult i32 %a, 50
  %stop = or i1 %f, %small
  br i1 %stop, label %latch, label %head
latch:
  %a2 = select i1 %f, i32 %a1, i32 7
  %more = icmp ugt i32 %a2, 1000
  br i1 %more, label %head, label %out
out:
  ret i32 %a2
}

; The outer loop's exit condition is computed in the inner loop.
define i32 @exit(i32 %x) {
entry:
  br label %head
head:
  %a = phi i32 [ %x, %entry ], [ %a1, %head ], [ %a2, %latch ]
  %a1 = lshr i32 %a, 1
  %bit = and i32 %a, 1
  %even = icmp eq i32 %bit, 0
  %small = icmp ult i32 %a, 50
  %stop = or i1 %even, %small
  br i1 %stop, label %latch, label %head
latch:
  %a2 = lshr i32 %a, 2
  br i1 %small, label %out, label %head
out:
  ret i32 %a2
}
