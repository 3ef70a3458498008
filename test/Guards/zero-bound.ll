; RUN: not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=zero-bound | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; -0 is within the bounds, and stays.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define half @at_most_zero(half %x) {
  %low = call half @llvm.maximumnum(half %x, half -1.0)
  %r = call half @llvm.minimumnum(half %low, half 0.0)
  ret half %r
}

define float @crossed_zeros(float %x) {
  %low = call float @llvm.maximumnum(float %x, float 0.0)
  %r = call float @llvm.minimumnum(float %low, float -0.0)
  ret float %r
}

define float @of_a_number(float %x) {
  %low = call nnan float @llvm.maximum(float %x, float -4.0)
  %r = call float @llvm.minimum(float %low, float 0.0)
  ret float %r
}

define float @negated(float %x) {
  %high = call float @llvm.minnum(float %x, float 1.0)
  %low = call float @llvm.maximum(float %high, float -0.0)
  %r = fneg float %low
  ret float %r
}
