; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx942 < %s | FileCheck %s

; Where floats flush their denormals, bfloat is computed in double. The target's approximate
; division of doubles loses the sign of a zero, and makes a NaN of x / 0.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: quotient:
; CHECK: v_div_fixup_f64
define amdgpu_gfx bfloat @quotient(bfloat %x, bfloat %y) #0 {
  %zero = call bfloat @llvm.copysign.bf16(bfloat 0.0, bfloat %x)
  %r = fdiv contract afn bfloat %zero, %y
  ret bfloat %r
}

define amdgpu_gfx bfloat @root(bfloat %x) #0 {
  %r = call afn bfloat @llvm.sqrt.bf16(bfloat %x)
  ret bfloat %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
