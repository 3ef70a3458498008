; RUN: not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=poison-element \
; RUN:   | FileCheck %s --check-prefixes=FAULT%if llvm-23 %{,FAULT-23%}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs

; In each, some elements are poison, and the others keep their values.
target triple = "amdgcn-amd-amdhsa"

; FAULT: @count_of_zero: wrong
define void @count_of_zero(ptr addrspace(1) %p, <4 x i32> %x) {
  %sparse = and <4 x i32> %x, splat (i32 6)
  %counts = call <4 x i32> @llvm.ctlz(<4 x i32> %sparse, i1 true)
  %r = trunc <4 x i32> %counts to <4 x i8>
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}

; FAULT: @out_of_range: wrong
define void @out_of_range(ptr addrspace(1) %p, <4 x i32> %x) {
  store volatile <4 x i32> %x, ptr addrspace(1) %p
  %small = load volatile <4 x i32>, ptr addrspace(1) %p, !range !{i32 0, i32 8}
  %r = trunc <4 x i32> %small to <4 x i8>
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}

; FAULT: @long_shift: wrong
define void @long_shift(ptr addrspace(1) %p, <4 x i32> %x, <4 x i32> %y) {
  %bits = and <4 x i32> %y, splat (i32 1)
  %amounts = or <4 x i32> %bits, <i32 32, i32 28, i32 28, i32 28>
  %shifted = shl <4 x i32> %x, %amounts
  %r = trunc <4 x i32> %shifted to <4 x i8>
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}

; FAULT-23: @wrapped: wrong
define void @wrapped(ptr addrspace(1) %p, <4 x i32> %x, <4 x i32> %y) {
  %a = and <4 x i32> %x, splat (i32 15)
  %b = and <4 x i32> %y, splat (i32 7)
  %difference = sub nuw <4 x i32> %a, %b
  %r = trunc <4 x i32> %difference to <4 x i8>
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}

; FAULT-23: @count_of_bytes: wrong
define void @count_of_bytes(ptr addrspace(1) %p, <4 x i8> %bytes) {
  %sparse = and <4 x i8> %bytes, splat (i8 6)
  %r = call <4 x i8> @llvm.cttz(<4 x i8> %sparse, i1 true)
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}
