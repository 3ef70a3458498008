; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=short-factors | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs

; FAULT: @unsigned: wrong
target triple = "amdgcn-amd-amdhsa"

define i64 @unsigned(i32 %x, i32 %y, i64 %z) {
  %product = call i64 @llvm.amdgcn.mul.u24.i64(i32 %x, i32 %y)
  %r = add i64 %product, %z
  ret i64 %r
}

define i64 @signed(i32 %x, i32 %y, i64 %z) {
  %product = call i64 @llvm.amdgcn.mul.i24.i64(i32 %x, i32 %y)
  %r = add i64 %product, %z
  ret i64 %r
}
