; RUN: not --crash %gisel -mcpu=gfx1200 -quadrille-disable-rule=recast-select %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O1 -verify-machineinstrs

; The shift is of both halves together.
; FAULT: Invalid operands for select
target triple = "amdgcn-amd-amdhsa"

define i32 @top_bit(<2 x i16> %x) {
  %which = icmp ne <2 x i16> %x, splat (i16 8)
  %pair = select <2 x i1> %which, <2 x i16> <i16 -127, i16 300>, <2 x i16> splat (i16 -3)
  %word = bitcast <2 x i16> %pair to i32
  %r = lshr i32 %word, 31
  ret i32 %r
}
