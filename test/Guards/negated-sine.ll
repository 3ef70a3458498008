; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=negated-sine | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs

; A whole turn gives -0.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define half @minus_sine(half %turns) {
  %sine = call half @llvm.amdgcn.sin(half %turns)
  %r = fneg half %sine
  ret half %r
}
