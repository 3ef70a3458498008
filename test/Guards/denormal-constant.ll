; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=denormal-constant | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs

; The first element is -0. Only the legalizer shows that it is constant.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define <2 x float> @triple(<2 x float> %x) "denormal-fp-math-f32"="preserve-sign" {
  %mixed = shufflevector <2 x float> %x, <2 x float> splat (float 0xB6A0000000000000), <2 x i32> <i32 2, i32 1>
  %r = fmul <2 x float> %mixed, splat (float 3.0)
  ret <2 x float> %r
}
