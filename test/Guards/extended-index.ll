; RUN: not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=extended-index | FileCheck %s --check-prefixes=FAULT%if llvm-22 %{,STRIDE%}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O3 -verify-machineinstrs

; STRIDE: @same_index: wrong
; FAULT: @one_wraps: wrong
; FAULT: @distance_wraps: wrong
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

define i32 @one_wraps(ptr addrspace(1) %p, i16 %any) {
  %x = xor i16 %any, -5000
  %i = add i16 %x, 5000
  %j = add nuw i16 %x, 4999
  %wide.i = zext i16 %i to i64
  %wide.j = zext i16 %j to i64
  %first = getelementptr i32, ptr addrspace(1) %p, i64 %wide.i
  %second = getelementptr i32, ptr addrspace(1) %p, i64 %wide.j
  %a = load i32, ptr addrspace(1) %first
  %b = load i32, ptr addrspace(1) %second
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @distance_wraps(ptr addrspace(1) %p, i16 %any) {
  %x = xor i16 %any, 1
  %i = add i16 %x, 5000
  %j = add nuw i16 %x, 21385
  %wide.i = zext i16 %i to i64
  %wide.j = zext i16 %j to i64
  %first = getelementptr i32, ptr addrspace(1) %p, i64 %wide.i
  %second = getelementptr i32, ptr addrspace(1) %p, i64 %wide.j
  %a = load i32, ptr addrspace(1) %first
  %b = load i32, ptr addrspace(1) %second
  %r = sub i32 %a, %b
  ret i32 %r
}
