; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=stray-insert | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; The vector may be poison, but %kept is not.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx { <16 x float>, <8 x float> } @put(<16 x float> %table, <8 x float> %kept, i32 inreg %i) {
  %new = insertelement <16 x float> %table, float 7.0, i32 %i
  %one = insertvalue { <16 x float>, <8 x float> } poison, <16 x float> %new, 0
  %r = insertvalue { <16 x float>, <8 x float> } %one, <8 x float> %kept, 1
  ret { <16 x float>, <8 x float> } %r
}

; CHECK-LABEL: in_range:
; CHECK-NOT: s_min
; CHECK: v_movreld
define amdgpu_gfx <16 x float> @in_range(<16 x float> %table, i32 inreg %i) {
  %low = and i32 %i, 15
  %r = insertelement <16 x float> %table, float 7.0, i32 %low
  ret <16 x float> %r
}
