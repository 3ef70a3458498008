; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=folded-sine | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define float @minus_zero() {
  %r = call float @llvm.amdgcn.sin(float -0.0)
  ret float %r
}
