; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=narrowed-product | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; A mix instruction multiplies and narrows at once, and has to add -0 to keep the sign of a zero.
target triple = "amdgcn-amd-amdpal"

; FAULT: product{{.*}}wrong
define amdgpu_ps half @product(float %a, float %b) #0 {
  %zero = call float @llvm.copysign.f32(float 0.0, float %a)
  %product = fmul float %zero, %b
  %r = fptrunc float %product to half
  ret half %r
}

; CHECK-LABEL: adds_zero:
; CHECK: v_fma_mixlo_f16 v0, v0, v1, 0 op_sel
define amdgpu_ps half @adds_zero(half %a, float %b) #0 {
  %wide = fpext half %a to float
  %sum = call float @llvm.fma.f32(float %wide, float %b, float 0.0)
  %r = fptrunc float %sum to half
  ret half %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
