; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=one-sided-reassoc | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -function=difference -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -function=logarithm -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; FAULT: @difference: wrong
define amdgpu_gfx float @difference(float %x, float %y) {
  %sum = fadd float %x, %y
  %r = fsub reassoc nsz float %sum, %x
  ret float %r
}

; CHECK-LABEL: logarithm:
; CHECK: v_exp_f32
define amdgpu_gfx float @logarithm(float %x) {
  %power = call float @llvm.exp2(float %x)
  %r = call reassoc float @llvm.log2(float %power)
  ret float %r
}

; CHECK-LABEL: both:
; CHECK-NOT: v_sub
define amdgpu_gfx float @both(float %x, float %y) {
  %sum = fadd reassoc nsz float %x, %y
  %r = fsub reassoc nsz float %sum, %x
  ret float %r
}
