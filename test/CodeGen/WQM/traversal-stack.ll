; RUN: %gisel -mcpu=gfx1100 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -quadrille-verify -filetype=obj %s -o %t

; A ray's stack in LDS is the lane's own. A helper lane that skips it keeps its
; node for ever.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: query:
; CHECK: s_wqm_b32 exec_lo
; CHECK-NOT: {{s_and_saveexec_b32|s_and_b32 exec_lo}}
; CHECK: ds_bvh_stack_rtn_b32
define amdgpu_ps <4 x float> @query(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %tree, i32 %base, float %extent) {
entry:
  br label %walk
walk:
  %top = phi i32 [ %base, %entry ], [ %newtop, %walk ]
  %node = phi i32 [ 5, %entry ], [ %next, %walk ]
  %children = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i32.v3f32(i32 %node, float %extent, <3 x float> zeroinitializer, <3 x float> splat (float 1.0), <3 x float> splat (float 1.0), <4 x i32> %tree)
  %popped = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.rtn(i32 %top, i32 -1, <4 x i32> %children, i32 4096)
  %next = extractvalue { i32, i32 } %popped, 0
  %newtop = extractvalue { i32, i32 } %popped, 1
  %empty = icmp eq i32 %next, -1
  br i1 %empty, label %shade, label %walk
shade:
  %u = uitofp i32 %node to float
  %texel = call <4 x float> @llvm.amdgcn.image.sample.1d.v4f32.f32.v8i32.v4i32(i32 15, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %texel
}
