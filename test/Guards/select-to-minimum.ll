; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=select-to-minimum | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs

; The first gives +0 for -0, and the second hands on a NaN bit for bit.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define <2 x double> @below_zero(<2 x double> %x) {
  %less = fcmp ugt <2 x double> zeroinitializer, %x
  %r = select <2 x i1> %less, <2 x double> %x, <2 x double> zeroinitializer
  ret <2 x double> %r
}

define i32 @at_least_one(float %x) {
  %less = fcmp ole float %x, 1.0
  %r = select i1 %less, float 1.0, float %x
  %bits = bitcast float %r to i32
  ret i32 %bits
}

define float @one_element(<2 x float> %w) {
  %v = fmul <2 x float> %w, splat (float 3.0)
  %c = fcmp ult <2 x float> %v, zeroinitializer
  %d = extractelement <2 x i1> %c, i32 0
  %x = extractelement <2 x float> %v, i32 0
  %r = select i1 %d, float %x, float 0.0
  ret float %r
}

define float @denormal(float %x, float %y) "denormal-fp-math"="preserve-sign" {
  %less = fcmp nnan olt float %x, %y
  %r = select nsz i1 %less, float %x, float %y
  ret float %r
}
