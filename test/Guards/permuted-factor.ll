; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=permuted-factor | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx90a -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @product(i32 %x, i32 %y) {
  %theirs = call i32 @llvm.amdgcn.update.dpp(i32 1, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.amdgcn.mul.u24.i32(i32 %theirs, i32 %y)
  ret i32 %r
}

define i32 @low_dword(i64 %x, i32 %y) {
  %theirs = call i64 @llvm.amdgcn.update.dpp(i64 1, i64 %x, i32 337, i32 5, i32 15, i1 false)
  %low = trunc i64 %theirs to i32
  %r = call i32 @llvm.amdgcn.mul.u24.i32(i32 %low, i32 %y)
  ret i32 %r
}
