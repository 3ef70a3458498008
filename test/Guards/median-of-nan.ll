; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=median-of-nan | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; If %a is a NaN, the result is %b.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps half @middle(half %a, half %b, half %c) {
  %low = call half @llvm.minnum(half %a, half %b)
  %high = call half @llvm.maxnum(half %a, half %b)
  %capped = call nnan half @llvm.minnum(half %high, half %c)
  %r = call half @llvm.maxnum(half %low, half %capped)
  ret half %r
}

; CHECK-LABEL: no_nan:
; CHECK: v_med3_f32
define amdgpu_ps float @no_nan(float %a, float %b, float %c) {
  %low = call nnan float @llvm.minnum(float %a, float %b)
  %high = call nnan float @llvm.maxnum(float %a, float %b)
  %capped = call nnan float @llvm.minnum(float %high, float %c)
  %r = call nnan nsz float @llvm.maxnum(float %low, float %capped)
  ret float %r
}
