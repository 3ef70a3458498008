; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=folded-denormal | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O3 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -O1 -quadrille-disable-rule=folded-denormal -function=product | FileCheck %s --check-prefix=PLAIN
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O1 -verify-machineinstrs

; PLAIN: @product: wrong
; FAULT: @fused: wrong
; FAULT: @rounded_up: wrong
target triple = "amdgcn-amd-amdhsa"

define float @fused() "denormal-fp-math-f32"="preserve-sign" {
  %bits = or i32 0, 655360
  %tiny = bitcast i32 %bits to float
  %r = call float @llvm.fma(float %tiny, float 1.0, float 0x3810000000000000)
  ret float %r
}

define double @rounded_up() "denormal-fp-math"="preserve-sign" {
  %r = call double @llvm.ceil(double 0x0000000000000001)
  ret double %r
}

define float @scaled() "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @llvm.ldexp(float 0x36A0000000000000, i32 100)
  ret float %r
}

define float @root() "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @llvm.sqrt(float 0x36A0000000000000)
  ret float %r
}

define float @product() "denormal-fp-math-f32"="preserve-sign" {
  %tiny = fmul float 0x3810000000000000, 0.25
  %r = fmul float %tiny, 1024.0
  ret float %r
}

; The product is folded into the select.
define amdgpu_gfx float @selected(i1 %which) "denormal-fp-math-f32"="preserve-sign" {
  %x = select i1 %which, float 2.0, float 0x36A0000000000000
  %r = fmul float %x, 0x7FF0000000000000
  ret float %r
}

; With its constant flushed, the sum must still flush its other input.
define amdgpu_gfx float @tiny_addend(i1 %which, i32 %bits) "denormal-fp-math-f32"="preserve-sign" {
  %fraction = and i32 %bits, 8388607
  %tiny = bitcast i32 %fraction to float
  %x = select i1 %which, float %tiny, float 2.0
  %r = fadd float %x, 0xB6A0000000000000
  ret float %r
}
