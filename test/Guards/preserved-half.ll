; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=preserved-half | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

; FAULT: wrong
define i32 @low_half_on_top(<2 x i32> %x) {
  %halves = trunc <2 x i32> %x to <2 x i16>
  %pair = bitcast <2 x i16> %halves to i32
  %r = shl i32 %pair, 16
  ret i32 %r
}
