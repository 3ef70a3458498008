; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1200 %s -o /dev/null -quadrille-disable-rule=scalar-mix 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; FAULT: violates constant bus restriction
target triple = "amdgcn-amd-amdhsa"

define <2 x half> @high_half(half %low, half inreg %x, float inreg %y, float inreg %z) {
  %wide = fpext half %x to float
  %sum = call float @llvm.fma(float %wide, float %y, float %z)
  %high = fptrunc float %sum to half
  %first = insertelement <2 x half> poison, half %low, i32 0
  %r = insertelement <2 x half> %first, half %high, i32 1
  ret <2 x half> %r
}
