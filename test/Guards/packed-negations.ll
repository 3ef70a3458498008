; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=packed-negations | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; FAULT: @half_then_pair: wrong
; CHECK-LABEL: half_then_pair:
; CHECK: v_xor_b32
define amdgpu_gfx <2 x half> @half_then_pair(<2 x half> %v, <2 x half> %w) {
  %low = extractelement <2 x half> %v, i32 0
  %negated = fneg half %low
  %pair = insertelement <2 x half> %v, half %negated, i32 0
  %both = fneg <2 x half> %pair
  %product = fmul <2 x half> %both, %w
  ret <2 x half> %product
}

; FAULT: @pair_then_splat: wrong
define amdgpu_gfx <2 x half> @pair_then_splat(<2 x half> inreg %v, <2 x half> %w) {
  %negated = fneg <2 x half> %v
  %low = extractelement <2 x half> %negated, i32 0
  %one = insertelement <2 x half> poison, half %low, i32 0
  %splat = insertelement <2 x half> %one, half %low, i32 1
  %both = fneg <2 x half> %splat
  %product = fmul <2 x half> %both, %w
  ret <2 x half> %product
}

; CHECK-LABEL: only_one:
; CHECK: v_pk_mul_f16 v0, v0, v1 op_sel:[1,0] op_sel_hi:[0,1] neg_lo:[1,0] neg_hi:[1,0]
define amdgpu_gfx <2 x half> @only_one(<2 x half> %v, <2 x half> %w) {
  %swapped = shufflevector <2 x half> %v, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  %both = fneg <2 x half> %swapped
  %product = fmul <2 x half> %both, %w
  ret <2 x half> %product
}
