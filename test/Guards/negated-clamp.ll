; RUN: %gisel -mcpu=gfx1030 -quadrille-disable-rule=negated-clamp < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-disable=combiner < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=negated-clamp | FileCheck %s --check-prefix=VALUE
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; For a NaN this is -0. A median of the negated inputs would be -1.
target triple = "amdgcn-amd-amdpal"

; FAULT-LABEL: negated:
; FAULT: v_med3_f32 v0, -v0, 0x80000000, -1.0

; CHECK-LABEL: negated:
; CHECK-NOT: -1.0
; CHECK: {{clamp|v_med3_f32 v0, v0, 0, 1.0}}
; CHECK-NEXT: v_mul_f32_e64 v0, -v0, v1
define amdgpu_ps float @negated(float %x, float %y) {
  %clamped = call float @llvm.amdgcn.fmed3(float %x, float 0.0, float 1.0)
  %negated = fneg float %clamped
  %product = fmul float %negated, %y
  ret float %product
}

; CHECK-LABEL: returned:
; CHECK-NOT: -1.0
; CHECK: v_max_f32_e64 v0, -v0, -v0
define amdgpu_ps float @returned(float %x) {
  %clamped = call float @llvm.amdgcn.fmed3(float 0.0, float 1.0, float %x)
  %negated = fsub float -0.0, %clamped
  ret float %negated
}

; VALUE: median{{.*}}wrong
define amdgpu_ps float @median(float %x) {
  %median = call float @llvm.amdgcn.fmed3(float %x, float 2.0, float 4.0)
  %negated = fneg float %median
  ret float %negated
}

; VALUE: legacy_product{{.*}}wrong
define amdgpu_ps float @legacy_product(float %x, float %y) {
  %product = call float @llvm.amdgcn.fmul.legacy(float %x, float %y)
  %negated = fneg float %product
  ret float %negated
}

; CHECK-LABEL: no_nan:
; CHECK: v_med3_f32 v0, -v0, -2.0, -4.0
define amdgpu_ps float @no_nan(float %x) {
  %median = call nnan float @llvm.amdgcn.fmed3(float %x, float 2.0, float 4.0)
  %negated = fneg float %median
  ret float %negated
}
