; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=integer-modifiers | FileCheck %s --check-prefixes=FAULT%if llvm-22 %{,FAULT-22%}
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s

; An integer instruction has to see the sign that a float operation has changed.
target triple = "amdgcn-amd-amdpal"

; FAULT: packed{{.*}}wrong
define amdgpu_ps float @packed(<2 x half> %x, <2 x i16> %y) {
  %negated = fneg <2 x half> %x
  %bits = bitcast <2 x half> %negated to <2 x i16>
  %sum = add <2 x i16> %bits, %y
  %r = bitcast <2 x i16> %sum to float
  ret float %r
}

define amdgpu_ps float @one_element(half %x, <2 x i16> %y) {
  %negated = fneg half %x
  %bits = bitcast half %negated to i16
  %pair = insertelement <2 x i16> %y, i16 %bits, i32 1
  %most = call <2 x i16> @llvm.umax.v2i16(<2 x i16> %pair, <2 x i16> %y)
  %r = bitcast <2 x i16> %most to float
  ret float %r
}

; FAULT-22: sign{{.*}}wrong
define amdgpu_ps half @sign(half %x) {
  %negated = fneg half %x
  %r = call half @llvm.copysign.f16(half 2.0, half %negated)
  ret half %r
}

define amdgpu_ps float @product(float %x, i32 %y) {
  %size = call float @llvm.fabs.f32(float %x)
  %bits = bitcast float %size to i32
  %product = mul i32 %bits, %y
  %r = bitcast i32 %product to float
  ret float %r
}

; A float instruction still gets its modifier.
; CHECK-LABEL: both:
; CHECK: v_mul_f32_e64 v{{.}}, -v0, v1
define amdgpu_ps float @both(float %x, float %y) {
  %negated = fneg float %x
  %product = fmul float %negated, %y
  %a = bitcast float %negated to i32
  %b = bitcast float %product to i32
  %sum = add i32 %a, %b
  %r = bitcast i32 %sum to float
  ret float %r
}
