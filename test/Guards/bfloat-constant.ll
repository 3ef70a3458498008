; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1100 -O1 -quadrille-disable-rule=bfloat-constant | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
target triple = "amdgcn-amd-amdpal"

; As a half, the constant is a NaN.
; FAULT: wrong
define amdgpu_gfx <2 x float> @f(bfloat %x) {
  %pair = insertelement <2 x bfloat> splat (bfloat 0xRFF7F), bfloat %x, i32 0
  %halves = bitcast <2 x bfloat> %pair to <2 x half>
  %r = fpext <2 x half> %halves to <2 x float>
  ret <2 x float> %r
}
