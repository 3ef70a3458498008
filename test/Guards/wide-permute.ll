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

define void @part_of_pair(ptr addrspace(1) %p, i64 %x, i64 %y) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %at = getelementptr <2 x i64>, ptr addrspace(1) %p, i32 %lane
  %theirs = call i64 @llvm.amdgcn.update.dpp(i64 3, i64 %x, i32 296, i32 15, i32 15, i1 false)
  %both = or i64 %theirs, %y
  %next = getelementptr i8, ptr addrspace(1) %at, i32 8
  store i64 %theirs, ptr addrspace(1) %at, align 4
  store i64 %both, ptr addrspace(1) %next, align 4
  ret void
}
