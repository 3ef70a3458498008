; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx900 -quadrille-disable-rule=repeated-divisor %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs -O0
; RUN: %if llvm-22 %{ %gisel -mcpu=gfx1030 < %s | FileCheck %s %}

; FAULT: AMDGPUPreLegalizerCombiner
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: reciprocal_first:
; CHECK: v_rcp_f32
; CHECK-NOT: v_rcp_f32
define float @reciprocal_first(float %y) "denormal-fp-math-f32"="preserve-sign" {
  %inverse = fdiv arcp float 1.0, %y
  %least = call float @llvm.minnum(float %y, float %inverse)
  %r = fdiv arcp float %least, %y
  ret float %r
}

; CHECK-LABEL: one_appears_later:
; CHECK: v_rcp_f64
; CHECK-NOT: v_rcp_f64
define <2 x double> @one_appears_later(double %x, double %y) {
  %pair = insertelement <2 x double> <double 1.0, double 1.0>, double %x, i32 1
  %one = extractelement <2 x double> %pair, i32 0
  %a = fdiv arcp afn double %one, %y
  %b = fdiv arcp afn double %x, %y
  %first = insertelement <2 x double> poison, double %a, i32 0
  %r = insertelement <2 x double> %first, double %b, i32 1
  ret <2 x double> %r
}

; Halves stay cheap, although they share nothing.
; CHECK-LABEL: halves:
; CHECK-NOT: v_div_fixup
define <2 x half> @halves(<2 x half> %x, <2 x half> %y, <2 x half> %z) {
  %a = fdiv arcp <2 x half> %x, %y
  %r = fdiv arcp <2 x half> %a, %z
  ret <2 x half> %r
}

; CHECK-LABEL: exact:
; CHECK-COUNT-2: v_div_fixup_f32
define float @exact(float %x, float %y) {
  %a = fdiv float %x, %y
  %r = fdiv float %a, %y
  ret float %r
}
