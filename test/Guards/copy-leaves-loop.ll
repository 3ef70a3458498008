; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -O1 -quadrille-disable-rule=copy-leaves-loop | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1200 -O1 < %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; Each lane needs the count at which it left.
; FAULT: @last_count: wrong
; CHECK-LABEL: last_count:
; CHECK: v_mbcnt_lo_u32_b32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}
define amdgpu_gfx i32 @last_count(i32 %limit, i32 %other, i32 %mask) {
entry:
  %skip = icmp eq i32 %limit, 0
  br i1 %skip, label %skipped, label %start
skipped:
  br label %done
start:
  br label %loop
loop:
  %count = phi i32 [ 0, %start ], [ %next, %loop ]
  %below = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 %count)
  %next = add i32 %count, 1
  %more = icmp ult i32 %count, %limit
  br i1 %more, label %loop, label %left
left:
  br label %done
done:
  %result = phi i32 [ %other, %skipped ], [ %below, %left ]
  ret i32 %result
}

; Inside the loop the SGPR is as good as its copy.
; CHECK-LABEL: running_sum:
; CHECK: v_mbcnt_lo_u32_b32 v{{[0-9]+}}, v{{[0-9]+}}, s{{[0-9]+}}
define amdgpu_gfx i32 @running_sum(i32 %limit, i32 %mask) {
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %mask, %entry ], [ %below, %loop ]
  %below = call i32 @llvm.amdgcn.mbcnt.lo(i32 %sum, i32 %count)
  %next = add i32 %count, 1
  %more = icmp ult i32 %count, %limit
  br i1 %more, label %loop, label %done
done:
  ret i32 %below
}

; The low half is ORed with zero, which si-fold-operands makes a copy of.
; FAULT: @last_ballot: wrong
define amdgpu_gfx i64 @last_ballot(i32 inreg %step, i64 %start, i32 %limit) {
entry:
  br label %loop
loop:
  %bits = phi i64 [ %start, %entry ], [ %joined, %loop ]
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %high = shl i64 %bits, 55
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %joined = or i64 %lanes, %high
  %next = add i32 %count, 1
  %more = icmp ult i32 %count, %limit
  br i1 %more, label %loop, label %done
done:
  ret i64 %joined
}
