; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=compare-after-loop | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -verify-machineinstrs

; The select and the ballot each make a mask of %odd, with other lanes on.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
define amdgpu_cs i32 @f(i32 %rounds, i32 %any) {
entry:
  %odd = trunc i32 %any to i1
  %limit = and i32 %rounds, 3
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = select i1 %odd, i32 %any, i32 %round
  %up = or i32 %step, 1
  %small = and i32 %up, 3
  %next = add i32 %round, %small
  %again = icmp ult i32 %next, %limit
  br i1 %again, label %loop, label %end
end:
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %odd)
  %r = trunc i64 %ballot to i32
  ret i32 %r
}
