; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=moved-derivative | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s -quadrille-verify | FileCheck %s
; RUN: not %gisel -mcpu=gfx1030 -quadrille-verify -quadrille-disable-rule=moved-derivative < %s 2>&1 | FileCheck %s --check-prefix=VERIFIER

; VERIFIER: main{{.*}}a derivative was moved into a divergent branch

; All four lanes of a quad must scale their coordinates, whichever reads the texel.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
define amdgpu_ps float @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v, i32 %pick) {
entry:
  %s = fmul float %u, 3.0
  %t = fmul float %v, 5.0
  %texels = call <4 x float> @llvm.amdgcn.image.gather4.2d.v4f32.f32(i32 1, float %s, float %t, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %wanted = icmp eq i32 %pick, 0
  br i1 %wanted, label %use, label %done

use:
  %texel = extractelement <4 x float> %texels, i32 1
  br label %done

done:
  %result = phi float [ %texel, %use ], [ 0.0, %entry ]
  ret float %result
}

define amdgpu_ps float @level(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, i32 %pick) {
entry:
  %s = fmul float %u, 3.0
  %level = call float @llvm.amdgcn.image.getlod.1d.f32.f32(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %wanted = trunc i32 %pick to i1
  br i1 %wanted, label %use, label %done

use:
  %twice = fadd float %level, %level
  br label %done

done:
  %result = phi float [ %twice, %use ], [ 0.0, %entry ]
  ret float %result
}

; With its level given, a gather may sink.
; CHECK-LABEL: given_level:
; CHECK: s_cbranch_execz
; CHECK: image_gather4_lz
define amdgpu_ps float @given_level(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v, i32 %pick) {
entry:
  %s = fmul float %u, 3.0
  %t = fmul float %v, 5.0
  %texels = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %s, float %t, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %wanted = icmp eq i32 %pick, 0
  br i1 %wanted, label %use, label %done

use:
  %texel = extractelement <4 x float> %texels, i32 1
  br label %done

done:
  %result = phi float [ %texel, %use ], [ 0.0, %entry ]
  ret float %result
}
