; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=overlapping-loads | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O1 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @one_byte_apart(ptr addrspace(1) %p) {
  %address = ptrtoint ptr addrspace(1) %p to i64
  %next = add i64 %address, 1
  %q = inttoptr i64 %next to ptr addrspace(1)
  %first = load i16, ptr addrspace(1) %p, align 4
  %second = load i16, ptr addrspace(1) %q, align 1
  %low = zext i16 %first to i32
  %wide = zext i16 %second to i32
  %high = shl i32 %wide, 16
  %r = or i32 %low, %high
  ret i32 %r
}
