; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Without Quadrille: "unable to legalize instruction" on G_SCMP.
; With it: it compiles, and gives -1, 0 or 1 as %a is below, equal to or above %b (signed).
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps float @scmp(i32 %a, i32 %b) {
  %order = call i32 @llvm.scmp.i32.i32(i32 %a, i32 %b)
  %result = bitcast i32 %order to float
  ret float %result
}

; CHECK-DAG: v_cmp_gt_i32
; CHECK-DAG: v_cmp_{{lt|ge}}_i32
