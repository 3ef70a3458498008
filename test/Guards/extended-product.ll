; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=extended-product | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s

; The product is rounded to half first.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define float @difference(half %a, half %b, float %c) #0 {
  %product = fmul half %a, %b
  %wide = fpext half %product to float
  %r = fsub float %wide, %c
  ret float %r
}

define float @negated(half %a, half %b, float %c) #0 {
  %product = fmul contract half %a, %b
  %minus = fneg half %product
  %wide = fpext half %minus to float
  %r = fsub float %wide, %c
  ret float %r
}

define float @flushed(half %a, half %b, float %c) "denormal-fp-math"="preserve-sign" {
  %product = fmul half %a, %b
  %wide = fpext half %product to float
  %r = fsub float %wide, %c
  ret float %r
}

; CHECK-LABEL: contracted:
; CHECK-NOT: v_mul
; CHECK: v_mad_mix_f32
define float @contracted(half %a, half %b, float %c) #0 {
  %product = fmul contract half %a, %b
  %wide = fpext half %product to float
  %r = fadd contract float %wide, %c
  ret float %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
