; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=high-sign-extension | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i64 @extended(i64 %x) {
  %n = trunc i64 %x to i48
  %r = sext i48 %n to i64
  ret i64 %r
}

define i64 @shifted(i64 %x) {
  %s = shl i64 %x, 31
  %r = ashr i64 %s, 31
  ret i64 %r
}

define i64 @uniform(i64 inreg %x) {
  %s = shl i64 %x, 1
  %r = ashr i64 %s, 1
  ret i64 %r
}

define i128 @wider(i128 %x) {
  %n = trunc i128 %x to i100
  %r = sext i100 %n to i128
  ret i128 %r
}

; CHECK-LABEL: spared:
; CHECK: s_bfe_i64
define i64 @spared(i64 inreg %x) {
  %s = shl i64 %x, 40
  %r = ashr i64 %s, 40
  ret i64 %r
}
