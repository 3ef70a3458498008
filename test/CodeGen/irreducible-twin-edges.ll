; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -O0 -quadrille-disable-rule=irreducible-phi | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O2 -verify-machineinstrs

; FAULT: {{wrong|not judged}}
target triple = "amdgcn-amd-amdhsa"

define i32 @two_entries(i1 %early, i1 %any) {
entry:
  br i1 %early, label %three, label %five
three:
  %i = phi i32 [ 0, %entry ], [ %sum, %again ], [ %sum, %again ]
  %more = add i32 %i, 3
  br i1 %any, label %five, label %five
five:
  %j = phi i32 [ 1, %entry ], [ %more, %three ], [ %more, %three ]
  %sum = add i32 %j, 5
  %done = icmp ugt i32 %sum, 30
  br i1 %done, label %exit, label %again
again:
  br i1 %any, label %three, label %three
exit:
  ret i32 %sum
}
