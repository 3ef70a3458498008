; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=narrow-division | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O1 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s

; Large dividends and small divisors: 0xffe000 % 15 is 14.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i24 @rest(i24 %a, i4 %b) {
  %x = or i24 %a, 15728640
  %odd = or i4 %b, 1
  %y = zext i4 %odd to i24
  %r = urem i24 %x, %y
  ret i24 %r
}

define i64 @by_constant(i24 %a) {
  %large = or i24 %a, 15728640
  %x = zext i24 %large to i64
  %r = udiv i64 %x, 15
  ret i64 %r
}

define <2 x i32> @one_element(<2 x i32> %a, <2 x i32> %b) {
  %low = and <2 x i32> %a, <i32 -1, i32 16777215>
  %x = or <2 x i32> %low, splat (i32 15728640)
  %small = and <2 x i32> %b, splat (i32 15)
  %y = or <2 x i32> %small, splat (i32 1)
  %r = udiv <2 x i32> %x, %y
  ret <2 x i32> %r
}

define i32 @least_byte(i8 %a, i8 %b) {
  %sign = and i8 %a, -128
  %x = sext i8 %sign to i32
  %small = or i8 %b, -3
  %y = sext i8 %small to i32
  %r = sdiv i32 %x, %y
  ret i32 %r
}

define i64 @least_dword(i32 %a, i32 %b) {
  %sign = and i32 %a, -2147483648
  %x = sext i32 %sign to i64
  %small = or i32 %b, -3
  %y = sext i32 %small to i64
  %r = sdiv i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: signed:
; CHECK-NOT: v_trunc_f32
; CHECK: s_setpc_b64
define i32 @signed(i24 %a, i16 %b) {
  %x = sext i24 %a to i32
  %odd = or i16 %b, 1
  %y = sext i16 %odd to i32
  %r = sdiv i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: spared:
; CHECK: v_trunc_f32
define i22 @spared(i22 %a, i22 %b) {
  %y = or i22 %b, 1
  %r = udiv i22 %a, %y
  ret i22 %r
}
