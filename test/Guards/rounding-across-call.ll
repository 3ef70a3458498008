; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=rounding-across-call | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; FAULT: @after_return: wrong
; FAULT: @into_call: wrong
target triple = "amdgcn-amd-amdhsa"

define internal half @upward(float %x) noinline {
  %r = call half @llvm.fptrunc.round(float %x, metadata !"round.upward")
  ret half %r
}

define internal half @product(half %x, half %y) noinline {
  %r = fmul half %x, %y
  ret half %r
}

define half @after_return(float %x, half %y) {
  %narrow = call half @upward(float %x)
  %r = fmul half %narrow, %y
  ret half %r
}

define half @into_call(float %x, half %y) {
  %narrow = call half @llvm.fptrunc.round(float %x, metadata !"round.upward")
  %r = call half @product(half %narrow, half %y)
  ret half %r
}
