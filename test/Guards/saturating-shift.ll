; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=saturating-shift | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs

; FAULT: @unsigned: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @unsigned(i32 %x, i32 %y) {
  %first = call i32 @llvm.ushl.sat(i32 %x, i32 3)
  %mixed = and i32 %first, %y
  %r = call i32 @llvm.ushl.sat(i32 %mixed, i32 2)
  ret i32 %r
}

define i32 @signed(i32 %x, i32 %y) {
  %first = call i32 @llvm.sshl.sat(i32 %x, i32 3)
  %mixed = xor i32 %first, %y
  %r = call i32 @llvm.sshl.sat(i32 %mixed, i32 2)
  ret i32 %r
}
