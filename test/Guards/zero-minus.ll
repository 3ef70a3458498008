; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=zero-minus | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; For +0 the difference is +0.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx float @least(float inreg %x, float inreg %y) {
  %minus = fsub float 0.0, %x
  %r = call float @llvm.minnum(float %minus, float %y)
  ret float %r
}
