; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj < %s -o %t.o
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; Helper lanes need not test the demote's condition to know that they are helpers.

target triple = "amdgcn-amd-amdpal"

; CHECK: v_cmp_gt_f32_e32 vcc_lo, 0, v0
; CHECK: s_and_b32 [[LIVE:s[0-9]+]], [[LIVE]], vcc_lo
; CHECK: s_wqm_b32
; CHECK: v_cndmask_b32
; CHECK: s_and_b32 exec_lo, exec_lo, [[LIVE]]
; CHECK: image_sample
define amdgpu_ps float @f(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) {
  %keep = fcmp olt float %u, 0.0
  call void @llvm.amdgcn.wqm.demote(i1 %keep)
  %live = call i1 @llvm.amdgcn.ps.live()
  %at = uitofp i1 %live to float
  %texel = call float @llvm.amdgcn.image.sample.1d(i32 1, float %at, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %texel
}
