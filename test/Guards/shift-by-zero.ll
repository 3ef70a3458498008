; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -O0 -quadrille-disable-rule=shift-by-zero | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O2 -verify-machineinstrs

; FAULT: @times_one: wrong
; FAULT: @by_zero: wrong
; FAULT: @ones_if: wrong
; FAULT: @ones_unless: wrong
target triple = "amdgcn-amd-amdhsa"

define i128 @times_one(i64 %x) {
  %wide = sext i64 %x to i128
  %r = mul i128 %wide, 1
  ret i128 %r
}

define i96 @by_zero(i16 %x) {
  %dword = sext i16 %x to i32
  %wide = sext i32 %dword to i96
  %r = shl i96 %wide, 0
  ret i96 %r
}

define i128 @ones_if(i1 %c) {
  %wide = select i1 %c, i128 -1, i128 0
  %r = shl i128 %wide, 0
  ret i128 %r
}

define i128 @ones_unless(i1 %c, i128 %x) {
  %zero = and i128 %x, 0
  %wide = select i1 %c, i128 %zero, i128 -1
  %r = shl i128 %wide, 0
  ret i128 %r
}

define i128 @odd(i64 %x) {
  %wide = sext i64 %x to i65
  %r = zext i65 %wide to i128
  ret i128 %r
}

define i96 @from_odd(i65 %x, i96 %y) {
  %wide = sext i65 %x to i96
  %r = xor i96 %wide, %y
  ret i96 %r
}

define <2 x i128> @pair(<2 x i32> %x) {
  %wide = sext <2 x i32> %x to <2 x i128>
  %r = shl <2 x i128> %wide, zeroinitializer
  ret <2 x i128> %r
}
