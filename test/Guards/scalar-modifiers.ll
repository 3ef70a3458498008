; RUN: not --crash %gisel -mcpu=gfx906 -quadrille-disable-rule=scalar-modifiers %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx906 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs -O0
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; FAULT: violates constant bus restriction
target triple = "amdgcn-amd-amdpal"

; The SGPRs that fit are still read in place.
; CHECK-LABEL: mix:
; CHECK: v_fma_mix_f32 v0, |s0|, v0, -s1
define amdgpu_ps float @mix(float inreg %a, half %b, half inreg %c) {
  %size = call float @llvm.fabs(float %a)
  %x = fpext half %b to float
  %minus = fneg half %c
  %y = fpext half %minus to float
  %r = call float @llvm.fma(float %size, float %x, float %y)
  ret float %r
}

define amdgpu_ps half @median(half inreg %a, half inreg %b, half inreg %c) {
  %x = fneg half %a
  %y = call half @llvm.fabs(half %b)
  %size = call half @llvm.fabs(half %c)
  %z = fneg half %size
  %r = call nnan half @llvm.amdgcn.fmed3(half %x, half %y, half %z)
  ret half %r
}

define amdgpu_ps half @least(half inreg %a, half inreg %b, half %c) {
  %x = fneg half %a
  %y = call half @llvm.fabs(half %b)
  %inner = call nnan nsz half @llvm.minnum(half %x, half %c)
  %r = call nnan nsz half @llvm.minnum(half %inner, half %y)
  ret half %r
}

; CHECK-LABEL: stays_scalar:
; CHECK: s_xor_b32
define amdgpu_ps float @stays_scalar(float inreg %a) {
  %r = fneg float %a
  ret float %r
}
