; RUN: not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=stray-token < %s 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -O0 < %s | FileCheck %s

; The gather is made convergent to keep it out of the branch, so it needs a token.
; The checker has no model of tokens.
target triple = "amdgcn-amd-amdpal"

; FAULT: tokens can only be used by convergent operations
; CHECK: image_gather4
; CHECK: s_cbranch_execz
define amdgpu_ps float @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v, i32 %pick) convergent {
entry:
  %token = call token @llvm.experimental.convergence.anchor()
  %s = fmul float %u, 3.0
  %texels = call <4 x float> @llvm.amdgcn.image.gather4.2d.v4f32.f32(i32 1, float %s, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %wanted = trunc i32 %pick to i1
  br i1 %wanted, label %use, label %done

use:
  %texel = extractelement <4 x float> %texels, i32 1
  br label %done

done:
  %result = phi float [ %texel, %use ], [ 0.0, %entry ]
  ret float %result
}
