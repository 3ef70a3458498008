; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs

; A copy puts the result in place, and then the borrowed lanes of that register are reloaded.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx <2 x float> @argument(float %a, float %b, float %c) {
  %sum = fadd float %a, %b
  %quad = call float @llvm.amdgcn.wqm(float %sum)
  %product = fmul float %quad, %c
  %first = insertelement <2 x float> poison, float %c, i32 0
  %both = insertelement <2 x float> %first, float %product, i32 1
  ret <2 x float> %both
}

define amdgpu_gfx half @high_half(<2 x half> %pair) {
  %high = extractelement <2 x half> %pair, i32 1
  %quad = call half @llvm.amdgcn.wqm(half %high)
  ret half %quad
}
