; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Without Quadrille: the uniform i1 phi of a float compare gets the vcc bank and "cannot select: G_PHI".
; With it: it compiles, and returns 2.0 only if %x < 0 and %y != 0.
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps float @uniform_bool_phi(float inreg %x, float inreg %y) {
entry:
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %second, label %join

second:
  %nonzero = fcmp une float %y, 0.0
  br label %join

join:
  %both = phi i1 [ %negative, %entry ], [ %nonzero, %second ]
  %result = select i1 %both, float 2.0, float 1.0
  ret float %result
}

; CHECK: v_cmp_neq_f32_e64 [[BOTH:s[0-9]+]],
; CHECK: v_cndmask_b32_e64 v0, 1.0, 2.0, [[BOTH]]
