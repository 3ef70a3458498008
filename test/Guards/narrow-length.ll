; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=narrow-length | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs

; FAULT: @set: wrong
target triple = "amdgcn-amd-amdhsa"

define void @set(ptr addrspace(1) %p, i8 %value, i8 %length) {
  call void @llvm.memset(ptr addrspace(1) %p, i8 %value, i8 %length, i1 false)
  ret void
}

define void @move(ptr addrspace(1) %p, i8 %any) {
  %length = or i8 %any, 128
  %to = getelementptr i8, ptr addrspace(1) %p, i64 3
  call void @llvm.memmove(ptr addrspace(1) %to, ptr addrspace(1) %p, i8 %length, i1 false)
  ret void
}
