; RUN: not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=clamp-of-nan | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s

; A NaN gives the bound of the inner operation.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define double @unit(double %x) {
  %high = call double @llvm.minnum(double %x, double 1.0)
  %r = call nnan double @llvm.maxnum(double %high, double 0.0)
  ret double %r
}

define <2 x half> @pair(<2 x half> %x) {
  %high = call <2 x half> @llvm.minnum(<2 x half> %x, <2 x half> splat (half 1.0))
  %r = call nnan <2 x half> @llvm.maxnum(<2 x half> %high, <2 x half> zeroinitializer)
  ret <2 x half> %r
}

define amdgpu_ps float @range(float %x) {
  %high = call float @llvm.minnum(float %x, float 4.0)
  %r = call nnan float @llvm.maxnum(float %high, float 2.0)
  ret float %r
}

define amdgpu_ps float @keeps_nan(float %x) "amdgpu-dx10-clamp"="false" {
  %low = call float @llvm.maxnum(float %x, float 0.0)
  %r = call nnan float @llvm.minnum(float %low, float 1.0)
  ret float %r
}

define float @twice(float %x) {
  %low = call float @llvm.maxnum(float %x, float 0.0)
  %once = call float @llvm.minnum(float %low, float 1.0)
  %again = call float @llvm.maximumnum(float %once, float 0.0)
  %r = call float @llvm.minimumnum(float %again, float 1.0)
  ret float %r
}

; CHECK-LABEL: no_nan:
; CHECK: clamp
define amdgpu_ps float @no_nan(float %x) {
  %high = call nnan float @llvm.minnum(float %x, float 1.0)
  %r = call nnan float @llvm.maxnum(float %high, float 0.0)
  ret float %r
}
