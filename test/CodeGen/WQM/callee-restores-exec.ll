; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj < %s -o %t

; A callable function must return with the EXEC it was given. If it turns helper lanes on, it has to
; turn them off again, or the caller's next store runs for them.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: quad_square:
; CHECK: s_wqm_b32 exec_lo
; CHECK: s_{{mov|and}}_b32 exec_lo
; CHECK: s_setpc_b64
define amdgpu_gfx float @quad_square(float %x) {
  %square = fmul float %x, %x
  %r = call float @llvm.amdgcn.wqm.f32(float %square)
  ret float %r
}
