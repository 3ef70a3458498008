; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=odd-pair-move | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx90a -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx950 -O3 -verify-machineinstrs

; The two stores become one of three dwords.
; FAULT: even aligned
target triple = "amdgcn-amd-amdhsa"

define void @store(ptr addrspace(1) inreg %base, <2 x bfloat> inreg %x) {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %p = getelementptr [16 x i32], ptr addrspace(1) %base, i32 %id
  store <2 x bfloat> %x, ptr addrspace(1) %p, align 4
  %q = getelementptr i8, ptr addrspace(1) %p, i32 4
  store i64 7, ptr addrspace(1) %q, align 4
  ret void
}
