; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=rejoined-vector %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs

; The two dwords are one word in memory too.
; FAULT: mismatching types
target triple = "amdgcn-amd-amdhsa"

define i64 @join(ptr addrspace(1) inreg %p) {
  %second = getelementptr inbounds i8, ptr addrspace(1) %p, i32 4
  %high = load i32, ptr addrspace(1) %second
  %wide.high = zext i32 %high to i64
  %up = shl i64 %wide.high, 32
  %low = load i32, ptr addrspace(1) %p
  %wide.low = zext i32 %low to i64
  %word = or i64 %up, %wide.low
  %r = mul i64 %word, %word
  store i64 %word, ptr addrspace(1) %p
  ret i64 %r
}
