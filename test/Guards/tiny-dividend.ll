; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=tiny-dividend | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

; The dividend is near 2^-968, just above what the hardware scales.
define double @divide(i64 %bits, i64 %other) "denormal-fp-math"="preserve-sign" {
  %mixed = mul i64 %bits, u0x9E3779B97F4A7C15
  %fraction = lshr i64 %mixed, 12
  %tiny = or i64 %fraction, u0x0360000000000000
  %x = bitcast i64 %tiny to double
  %stirred = mul i64 %other, u0xC2B2AE3D27D4EB4F
  %low = lshr i64 %stirred, 12
  %plain = or i64 %low, u0x3FF0000000000000
  %y = bitcast i64 %plain to double
  %r = fdiv double %x, %y
  ret double %r
}

define <2 x double> @any(<2 x double> %x, <2 x double> %y) "denormal-fp-math"="preserve-sign" {
  %r = fdiv <2 x double> %x, %y
  ret <2 x double> %r
}

define double @denormal(double %y) "denormal-fp-math"="preserve-sign" {
  %r = fdiv double 0x8000000000000001, %y
  ret double %r
}
