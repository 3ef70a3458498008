; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -runs=8 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -runs=8 -O0 -verify-machineinstrs

; By constants, in widths for which the combiner makes what the target lacks.
target triple = "amdgcn-amd-amdhsa"

define i48 @quotient(i48 %x) {
  %r = udiv i48 %x, 7
  ret i48 %r
}

define i33 @remainder(i33 %x) {
  %r = urem i33 %x, 10
  ret i33 %r
}

define <2 x i64> @pair(<2 x i64> %x) {
  %narrow = trunc <2 x i64> %x to <2 x i63>
  %q = udiv <2 x i63> %narrow, splat (i63 3)
  %r = zext <2 x i63> %q to <2 x i64>
  ret <2 x i64> %r
}

define i128 @wide(i128 %x) {
  %r = srem i128 %x, 16
  ret i128 %r
}

define i128 @minus_one(i128 %x) {
  %r = srem i128 %x, -1
  ret i128 %r
}

define i65 @odd(i65 %x) {
  %r = srem i65 %x, -2
  ret i65 %r
}

define i2 @two_bits(i2 %x) {
  %r = srem i2 %x, -2
  ret i2 %r
}
