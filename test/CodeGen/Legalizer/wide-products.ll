; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx90a -verify-machineinstrs -O0
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx942 < %s | FileCheck %s

; The top dwords of these products have no term that can be other than zero.
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: high_product:
; CHECK-COUNT-4: v_{{mad_u64|mul_hi}}_u32
; CHECK-NOT: v_{{mul|mad}}
; CHECK: s_setpc_b64
define i64 @high_product(i64 %x) {
  %wide = zext i64 %x to i128
  %product = mul i128 %wide, 11400714819323198485
  %high = lshr i128 %product, 64
  %r = trunc i128 %high to i64
  ret i64 %r
}

define i128 @whole_product(i64 %x, i64 inreg %y) {
  %a = zext i64 %x to i128
  %b = zext i64 %y to i128
  %r = mul i128 %a, %b
  ret i128 %r
}

define i160 @five_dwords(i64 %x, i64 %y) {
  %a = zext i64 %x to i160
  %b = zext i64 %y to i160
  %r = mul i160 %a, %b
  ret i160 %r
}

define i256 @eight_dwords(i128 %x, i128 %y) {
  %a = zext i128 %x to i256
  %b = zext i128 %y to i256
  %r = mul i256 %a, %b
  ret i256 %r
}

define i256 @mostly_zero(i64 %x, i64 %y) {
  %a = zext i64 %x to i256
  %b = zext i64 %y to i256
  %r = mul i256 %a, %b
  ret i256 %r
}

define <2 x i128> @pair(<2 x i64> %x, <2 x i64> %y) {
  %a = zext <2 x i64> %x to <2 x i128>
  %b = zext <2 x i64> %y to <2 x i128>
  %r = mul <2 x i128> %a, %b
  ret <2 x i128> %r
}
