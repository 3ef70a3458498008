; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -O1 -quadrille-disable-rule=inverted-clamp | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i16 @f(i64 %a) {
entry:
  %x = call i64 @llvm.smax(i64 %a, i64 100)
  %y = call i64 @llvm.smin(i64 %x, i64 0)
  %r = trunc i64 %y to i16
  ret i16 %r
}

define i16 @max_of_min(i64 %a) {
  %low = call i64 @llvm.smin(i64 %a, i64 -7)
  %high = call i64 @llvm.smax(i64 %low, i64 100)
  %r = trunc i64 %high to i16
  ret i16 %r
}

; The combiner finds this one to be a constant.
define i16 @zero(i64 %a) {
  %masked = and i64 %a, 2147483647
  %none = lshr i64 %masked, 49
  %low = call i64 @llvm.smin(i64 %none, i64 255)
  %r = trunc i64 %low to i16
  ret i16 %r
}
