; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=exec-into-strict | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O1 -verify-machineinstrs

; The ballot has the lanes that were on outside the strict code.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i64 @voters() {
  %on = call i64 @llvm.amdgcn.ballot(i1 true)
  %all = call i64 @llvm.amdgcn.set.inactive(i64 %on, i64 12345678987654321)
  %r = call i64 @llvm.amdgcn.strict.wwm(i64 %all)
  ret i64 %r
}
