; RUN: %if llvm-23 %{ not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=unwrapped-negation | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i16 @half_of_all_ones(i32 %x) {
  %minus_one = sext i16 -1 to i32
  %mask = mul nuw nsw i32 %x, %minus_one
  %half = lshr i32 %mask, 1
  %r = trunc i32 %half to i16
  ret i16 %r
}
