; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=wide-bit-field | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i64 @unsigned(i64 %x) {
  %s = lshr i64 %x, 4
  %r = and i64 %s, 4294967295
  ret i64 %r
}

define i64 @signed(i64 %x) {
  %s = shl i64 %x, 16
  %r = ashr i64 %s, 32
  ret i64 %r
}

define i64 @uniform(i64 inreg %x) {
  %s = shl i64 %x, 16
  %r = ashr i64 %s, 32
  ret i64 %r
}

define i32 @quotient(i32 %x) {
  %low = and i32 %x, 15
  %d = add i32 %low, 1
  %big = mul i32 %d, %x
  %odd = or i32 %big, 1
  %r = udiv i32 256, %odd
  ret i32 %r
}

; CHECK-LABEL: spared:
; CHECK: v_bfe_u32 v0, v0, 0, 31
define i64 @spared(i64 %x) {
  %s = lshr i64 %x, 4
  %r = and i64 %s, 2147483647
  ret i64 %r
}
