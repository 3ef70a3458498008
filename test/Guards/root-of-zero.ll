; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=root-of-zero | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O3 -verify-machineinstrs

; The root may be either zero, and its absolute value only +0.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define half @size(half %x) {
  %root = call nnan nsz half @llvm.sqrt(half %x)
  %r = call half @llvm.fabs(half %root)
  ret half %r
}

define float @chosen(float %x, i1 %c) {
  %s = call nsz nnan float @llvm.sqrt(float %x)
  %t = select i1 %c, float %s, float 1.0
  %r = call float @llvm.fabs(float %t)
  ret float %r
}
