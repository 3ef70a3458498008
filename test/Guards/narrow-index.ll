; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=narrow-index | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs

; FAULT: @next: wrong
; FAULT: @wraps_earlier: wrong
target triple = "amdgcn-amd-amdhsa"

define i8 @next(ptr addrspace(1) %p, i8 %i) {
  %j = add i8 %i, 100
  %wide.i = sext i8 %i to i64
  %wide.j = sext i8 %j to i64
  %first = getelementptr i32, ptr addrspace(1) %p, i64 %wide.i
  %second = getelementptr i32, ptr addrspace(1) %p, i64 %wide.j
  %x = load i8, ptr addrspace(1) %first
  %y = load i8, ptr addrspace(1) %second
  %r = sub i8 %x, %y
  ret i8 %r
}

define [2 x ptr addrspace(1)] @wraps_earlier(ptr addrspace(1) %p, i8 %i) {
  %k = add i8 %i, 100
  %j = add nsw i8 %k, 2
  %first = getelementptr i32, ptr addrspace(1) %p, i8 %i
  %second = getelementptr i32, ptr addrspace(1) %p, i8 %j
  %one = insertvalue [2 x ptr addrspace(1)] poison, ptr addrspace(1) %first, 0
  %both = insertvalue [2 x ptr addrspace(1)] %one, ptr addrspace(1) %second, 1
  ret [2 x ptr addrspace(1)] %both
}

define [2 x ptr addrspace(1)] @by_difference(ptr addrspace(1) %p, i32 %i) {
  %j = add i32 %i, %i
  %first = getelementptr i8, ptr addrspace(1) %p, i32 %i
  %second = getelementptr i8, ptr addrspace(1) %p, i32 %j
  %one = insertvalue [2 x ptr addrspace(1)] poison, ptr addrspace(1) %first, 0
  %both = insertvalue [2 x ptr addrspace(1)] %one, ptr addrspace(1) %second, 1
  ret [2 x ptr addrspace(1)] %both
}
