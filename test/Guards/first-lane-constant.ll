; RUN: not --crash %gisel -mcpu=gfx900 -quadrille-disable-rule=first-lane-constant %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs

; The high half of %pick is 0, in a VGPR that is set ahead of the loop.
; FAULT: illegal copy from vector register to SGPR
target triple = "amdgcn-amd-amdhsa"

define i64 @f(i1 %low, i1 %read, i64 %start, i32 %rounds) {
entry:
  %last = and i32 %rounds, 3
  br label %loop
loop:
  %old = phi i64 [ %start, %entry ], [ %sum, %join ]
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  br i1 %read, label %then, label %join
then:
  %pick = select i1 %low, i64 0, i64 5
  %first = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %pick)
  br label %join
join:
  %new = phi i64 [ %first, %then ], [ %old, %loop ]
  %sum = add i64 %new, %old
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %last
  br i1 %again, label %loop, label %exit
exit:
  ret i64 %sum
}
