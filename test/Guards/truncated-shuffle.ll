; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=truncated-shuffle | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define <2 x i16> @swapped(ptr addrspace(1) %p) {
  %v = load <2 x i32>, ptr addrspace(1) %p
  %s = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %r = trunc <2 x i32> %s to <2 x i16>
  ret <2 x i16> %r
}

define <4 x i32> @wide(ptr addrspace(1) %p) {
  %v = load <4 x i64>, ptr addrspace(1) %p
  %s = shufflevector <4 x i64> %v, <4 x i64> poison, <4 x i32> <i32 3, i32 3, i32 0, i32 1>
  %r = trunc <4 x i64> %s to <4 x i32>
  ret <4 x i32> %r
}

define <2 x i32> @by_element(ptr addrspace(1) %p) {
  %v = load <2 x i64>, ptr addrspace(1) %p
  %s = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  %a = extractelement <2 x i64> %s, i32 0
  %b = extractelement <2 x i64> %s, i32 1
  %same = or i64 %a, 0
  %x = trunc i64 %same to i32
  %y = trunc i64 %b to i32
  %one = insertelement <2 x i32> poison, i32 %x, i32 0
  %r = insertelement <2 x i32> %one, i32 %y, i32 1
  ret <2 x i32> %r
}

; With no truncation, the combiner still sees the constant.
; CHECK-LABEL: spared:
; CHECK: v_lshlrev_b32_e32 v0, 3, v2
define i32 @spared(<2 x i32> %v, i32 %x) {
  %with = insertelement <2 x i32> %v, i32 8, i32 1
  %s = shufflevector <2 x i32> %with, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %eight = extractelement <2 x i32> %s, i32 0
  %r = mul i32 %x, %eight
  ret i32 %r
}
