; RUN: not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=mixed-strides | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O3 -verify-machineinstrs

; FAULT: @same_index: wrong
target triple = "amdgcn-amd-amdhsa"

define i8 @same_index(ptr addrspace(1) %p, i8 %any) {
  %i = xor i8 %any, 5
  %wide = sext i8 %i to i64
  %quad = getelementptr <4 x i32>, ptr addrspace(1) %p, i64 %wide
  %byte = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  %x = load i8, ptr addrspace(1) %quad
  %y = load i8, ptr addrspace(1) %byte
  %r = sub i8 %x, %y
  ret i8 %r
}

define i32 @next_index(ptr addrspace(1) %p, i32 %any) {
  %i = and i32 %any, 254
  %j = or disjoint i32 %i, 1
  %wide.i = zext i32 %i to i64
  %wide.j = zext i32 %j to i64
  %dword = getelementptr i32, ptr addrspace(1) %p, i64 %wide.i
  %pair = getelementptr i64, ptr addrspace(1) %p, i64 %wide.j
  %x = load i32, ptr addrspace(1) %dword
  %y = load i32, ptr addrspace(1) %pair
  %r = sub i32 %x, %y
  ret i32 %r
}
