; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t

; Without the guard median-to-clamp, amdgpu-regbank-combiner makes a median of these, and then reads
; past its operands.
target triple = "amdgcn-amd-amdhsa"

define float @min_of_max(float inreg %x) {
  %max = call nnan nsz float @llvm.maximum.f32(float %x, float 0.0)
  %min = call float @llvm.minimum.f32(float %max, float 1.0)
  ret float %min
}

define half @of_halves(half %x) {
  %max = call nnan nsz half @llvm.maximum.f16(half 0.0, half %x)
  %min = call half @llvm.minimum.f16(half 1.0, half %max)
  ret half %min
}
