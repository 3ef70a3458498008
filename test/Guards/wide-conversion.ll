; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=wide-conversion | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs

; FAULT: @just_past_a_tie: wrong
target triple = "amdgcn-amd-amdhsa"

; 2^100 + 2^92, and perhaps 1.
define bfloat @just_past_a_tie(i1 %more) {
  %last = zext i1 %more to i128
  %x = or i128 %last, u0x10100000000000000000000000
  %r = uitofp i128 %x to bfloat
  ret bfloat %r
}

define <2 x bfloat> @signed(<2 x i96> %x) {
  %r = sitofp <2 x i96> %x to <2 x bfloat>
  ret <2 x bfloat> %r
}

define float @too_large(i256 %x) {
  %r = sitofp i256 %x to float
  ret float %r
}

define double @fits(i256 %x) {
  %r = uitofp i256 %x to double
  ret double %r
}
