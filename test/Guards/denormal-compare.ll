; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=denormal-compare | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; The constant counts as -0, and +0 is not above that.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @above(half %x) "denormal-fp-math"="preserve-sign" {
  %size = call half @llvm.fabs(half %x)
  %is = fcmp ugt half %size, 0xH8001
  %r = zext i1 %is to i32
  ret i32 %r
}
