; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=odd-overlap | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1200 %s -o - | FileCheck %s

; FAULT: @overlap: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @overlap(ptr addrspace(1) %p) {
  %at.1 = getelementptr i8, ptr addrspace(1) %p, i64 1
  %at.4 = getelementptr i8, ptr addrspace(1) %p, i64 4
  %at.13 = getelementptr i8, ptr addrspace(1) %p, i64 13
  %three = load <3 x i32>, ptr addrspace(1) %at.1, align 1
  %next = load i32, ptr addrspace(1) %at.13, align 1
  %inner = load i32, ptr addrspace(1) %at.4, align 4
  %first = call i32 @llvm.vector.reduce.xor(<3 x i32> %three)
  %sum = add i32 %first, %next
  %r = sub i32 %sum, %inner
  ret i32 %r
}

; CHECK-LABEL: in_step:
; CHECK: global_load_b64
define i32 @in_step(ptr addrspace(1) %p) {
  %at.1 = getelementptr i8, ptr addrspace(1) %p, i64 1
  %at.5 = getelementptr i8, ptr addrspace(1) %p, i64 5
  %x = load i32, ptr addrspace(1) %at.1, align 1
  %y = load i32, ptr addrspace(1) %at.5, align 1
  %r = sub i32 %x, %y
  ret i32 %r
}
