; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=fraction-of-infinity | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O1 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s

; FAULT: @fraction: wrong
target triple = "amdgcn-amd-amdhsa"

define float @fraction(float %x) {
  %whole = call float @llvm.floor(float %x)
  %rest = fsub float %x, %whole
  %below = call float @llvm.minnum(float %rest, float 0x3FEFFFFFE0000000)
  %is.nan = fcmp uno float %x, 0.0
  %r = select i1 %is.nan, float %x, float %below
  ret float %r
}

; CHECK-LABEL: finite:
; CHECK: v_fract_f32
define float @finite(float nofpclass(nan inf) %x) {
  %whole = call float @llvm.floor(float %x)
  %rest = fsub float %x, %whole
  %r = call float @llvm.minnum(float %rest, float 0x3FEFFFFFE0000000)
  ret float %r
}
