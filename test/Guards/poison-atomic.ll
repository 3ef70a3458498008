; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=poison-atomic \
; RUN:   | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A value that does not fit is poison, and the rest of the dword keeps its own.
target triple = "amdgcn-amd-amdhsa"

; FAULT: @exchange: wrong
define void @exchange(ptr addrspace(1) %p, i32 %x, i32 %y) {
  store i32 %y, ptr addrspace(1) %p
  %byte = trunc nuw i32 %x to i8
  %old = atomicrmw xchg ptr addrspace(1) %p, i8 %byte monotonic, align 4
  ret void
}

; FAULT: @compare: wrong
define void @compare(ptr addrspace(1) %p, i32 %x, i32 %y) {
  store i32 %y, ptr addrspace(1) %p
  %expected = trunc i32 %y to i16
  %half = trunc nuw i32 %x to i16
  %old = cmpxchg ptr addrspace(1) %p, i16 %expected, i16 %half monotonic monotonic, align 4
  ret void
}
