; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=irreducible-phi | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs

; FAULT: @f: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %s) {
entry:
  %c = icmp eq i32 %s, 0
  br i1 %c, label %other, label %head
head:
  br label %latch
latch:
  %g = icmp ne i32 %s, 77777
  br i1 %g, label %other, label %head
other:
  %n = phi i32 [ 0, %entry ], [ 1, %latch ]
  %h = icmp ne i32 %s, 88888
  br i1 %h, label %out, label %latch
out:
  ret i32 %n
}

define i32 @switched(i32 inreg %s) {
entry:
  switch i32 %s, label %b3 [ i32 0, label %b6
                             i32 2, label %b6 ]
b3:
  br label %b5
b5:
  %g5 = icmp ugt i32 %s, 0
  br i1 %g5, label %b6, label %b3
b6:
  %n = phi i32 [ 0, %entry ], [ 0, %entry ], [ 1, %b5 ]
  %g6 = icmp ugt i32 %s, 0
  br i1 %g6, label %b7, label %b5
b7:
  ret i32 %n
}
