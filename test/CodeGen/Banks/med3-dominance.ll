; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; Without Quadrille: the G_AMDGPU_FMED3 reads a VGPR copy of 2.0 made below it ("defs don't dominate all uses").
; With it: it passes -verify-machineinstrs, and returns clamp(%x, 2, 4) + 2 * %y, or %y if %skip != 0.
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps float @med3_dominance(float inreg %x, i32 inreg %skip, float %y) {
entry:
  %run = icmp eq i32 %skip, 0
  br i1 %run, label %body, label %exit

; The verifier does not see this fault in the entry block.
body:
  %low = call nnan float @llvm.maxnum.f32(float %x, float 2.0)
  %clamped = call nnan float @llvm.minnum.f32(float %low, float 4.0)
  %sum = call float @llvm.fma.f32(float %y, float 2.0, float %clamped)
  br label %exit

exit:
  %result = phi float [ %y, %entry ], [ %sum, %body ]
  ret float %result
}

; CHECK: v_med3_num_f32 v{{[0-9]+}}, s{{[0-9]+}}, 2.0, 4.0
