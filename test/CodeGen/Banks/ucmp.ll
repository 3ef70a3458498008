; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Without Quadrille: "unable to legalize instruction" on G_UCMP.
; With it: it compiles, and gives -1, 0 or 1 as %a is below, equal to or above %b (unsigned).
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps float @ucmp(i32 %a, i32 %b) {
  %order = call i32 @llvm.ucmp.i32.i32(i32 %a, i32 %b)
  %result = bitcast i32 %order to float
  ret float %result
}

; CHECK-DAG: v_cmp_gt_u32
; CHECK-DAG: v_cmp_{{lt|ge}}_u32
