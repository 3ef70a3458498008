; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=extended-denormal | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O3 -verify-machineinstrs

; Both give zero for a denormal.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define <2 x half> @there_and_back(<2 x half> %x) "denormal-fp-math"="preserve-sign" {
  %wide = fpext <2 x half> %x to <2 x float>
  %r = fptrunc <2 x float> %wide to <2 x half>
  ret <2 x half> %r
}

define double @late_constant() "denormal-fp-math"="preserve-sign" {
  %bits = call i32 @llvm.smax(i32 0, i32 65537)
  %tiny = bitcast i32 %bits to float
  %r = fpext float %tiny to double
  ret double %r
}
