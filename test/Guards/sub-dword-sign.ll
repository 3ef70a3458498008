; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=sub-dword-sign | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s %if llvm-22 %{ --check-prefixes=CHECK,CHECK-22 %}

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define float @too_far(i16 %x) {
  %s = ashr i16 %x, 8
  %r = uitofp i16 %s to float
  ret float %r
}

define i32 @added(i16 %x, i32 %y) {
  %s = ashr i16 %x, 8
  %z = zext i16 %s to i32
  %r = add i32 %z, %y
  ret i32 %r
}

define i32 @masked(i32 %x, i32 %y) {
  %s = ashr i32 %x, 16
  %z = and i32 %s, 65535
  %r = add i32 %z, %y
  ret i32 %r
}

define i16 @byte_of_byte(i16 %x, i16 %y) {
  %s = ashr i16 %x, 8
  %z = lshr i16 %s, 8
  %r = add i16 %z, %y
  ret i16 %r
}

define i32 @half_of_half(i32 %x, i32 %y) {
  %s = ashr i32 %x, 16
  %z = lshr i32 %s, 16
  %r = add i32 %z, %y
  ret i32 %r
}

define float @as_float(i32 %x, float %y) {
  %s = ashr i32 %x, 16
  %f = bitcast i32 %s to float
  %r = fmul float %f, %y
  ret float %r
}

define half @as_half(i16 %x, half %y) {
  %s = ashr i16 %x, 8
  %f = bitcast i16 %s to half
  %r = fmul half %f, %y
  ret half %r
}

define i32 @selected(i32 %x, i32 %y) {
  %s = ashr i32 %x, 16
  %c = icmp ult i32 %x, %y
  %r = select i1 %c, i32 %s, i32 %y
  ret i32 %r
}

; CHECK-LABEL: spared:
; CHECK-22: v_add_u16_sdwa v0, sext(v0), v1
define i16 @spared(i16 %x, i16 %y) {
  %s = ashr i16 %x, 8
  %r = add i16 %s, %y
  ret i16 %r
}
