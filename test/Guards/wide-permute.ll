; RUN: not --crash %gisel -mcpu=gfx1100 -quadrille-disable-rule=wide-permute %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s

; The move stays for the wide shift, and goes for the narrow one.
; FAULT: Illegal virtual register
target triple = "amdgcn-amd-amdhsa"

define i64 @wide(i32 %amount, i64 %x) {
  %small = and i32 %amount, 63
  %theirs = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %small, i32 177, i32 15, i32 15, i1 true)
  %by = zext i32 %theirs to i64
  %r = shl i64 %x, %by
  ret i64 %r
}

; CHECK-LABEL: narrow:
; CHECK: v_lshlrev_b32_dpp
define i32 @narrow(i32 %amount, i32 %x) {
  %small = and i32 %amount, 31
  %by = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %small, i32 177, i32 15, i32 15, i1 true)
  %r = shl i32 %x, %by
  ret i32 %r
}
