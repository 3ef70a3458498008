; RUN: %gisel -mcpu=gfx1100 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -quadrille-verify -O0 -filetype=obj < %s -o %t

; The colours of a dual-source export are computed for whole quads. The export
; itself is exact.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: blend:
; CHECK: s_mov_b32 [[SAVED:s[0-9]+]], exec_lo
; CHECK: s_wqm_b32 exec_lo
; CHECK: v_mul_f32
; CHECK: s_mov_b32 exec_lo, [[SAVED]]
; CHECK: exp dual_src_blend0
define amdgpu_ps void @blend(float %x) {
  %c = fmul float %x, %x
  call void @llvm.amdgcn.exp.f32(i32 21, i32 1, float %c, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}

; Lanes that were demoted are part of those quads.
; CHECK-LABEL: blend_after_demote:
; CHECK: s_and_b32 [[LIVE:s[0-9]+]], [[LIVE]], vcc_lo
; CHECK: s_wqm_b32 exec_lo
; CHECK: v_mul_f32
; CHECK: s_mov_b32 exec_lo,
; CHECK: exp dual_src_blend0
define amdgpu_ps void @blend_after_demote(float %x) {
  %keep = fcmp ogt float %x, 0.0
  call void @llvm.amdgcn.wqm.demote(i1 %keep)
  %c = fmul float %x, %x
  call void @llvm.amdgcn.exp.f32(i32 21, i32 1, float %c, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
