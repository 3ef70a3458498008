; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=divergent-tail-call | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; FAULT: @f: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @callee(i32 %x, i32 %y) noinline {
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @f(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, 5
  br i1 %c, label %t, label %n
t:
  %k = musttail call i32 @callee(i32 %y, i32 %x)
  ret i32 %k
n:
  %r = add i32 %x, 1
  ret i32 %r
}

; CHECK-LABEL: together:
; CHECK-NOT: s_swappc
; CHECK: .Lfunc_end
define i32 @together(i32 inreg %x, i32 %y) {
  %small = icmp ult i32 %x, 5
  br i1 %small, label %again, label %done
again:
  %next = add i32 %x, 1
  %r = musttail call i32 @together(i32 inreg %next, i32 %y)
  ret i32 %r
done:
  ret i32 %y
}
