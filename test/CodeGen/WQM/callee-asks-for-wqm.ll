; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s

; The lanes that a callee would turn on may be on the other side of its caller's branch, and keep
; %x in the register that takes the result.
target triple = "amdgcn-amd-amdpal"

; For callers in other modules, it gives those lanes their registers back.
; CHECK-LABEL: {{^}}square:
; CHECK: buffer_store_dword v0
; CHECK: s_wqm_b32 exec_lo
; CHECK: v_mul_f32_e32 v0
; CHECK: buffer_load_dword v0
define amdgpu_gfx float @square(float %x) noinline convergent {
  %square = fmul float %x, %x
  %r = call float @llvm.amdgcn.wqm.f32(float %square)
  ret float %r
}

; Callers in this module get a copy, which runs with the lanes that it is given.
; CHECK-LABEL: {{^}}square.wqm:
; CHECK-NOT: {{exec_lo|buffer_}}
; CHECK: s_setpc_b64

define internal amdgpu_gfx float @outer(float %x) noinline convergent {
entry:
  %small = fcmp olt float %x, 64.0
  br i1 %small, label %then, label %join
then:
  %square = call amdgpu_gfx float @square(float %x)
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %square, %then ]
  ret float %r
}

; CHECK-LABEL: {{^}}pixels:
; CHECK: s_wqm_b32 exec_lo
; CHECK: outer.wqm
define amdgpu_ps float @pixels(float %x) {
entry:
  %big = fcmp ogt float %x, 0.5
  br i1 %big, label %then, label %join
then:
  %square = call amdgpu_gfx float @outer(float %x)
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %square, %then ]
  ret float %r
}

; CHECK-LABEL: {{^}}compute:
; CHECK: s_wqm_b32 exec_lo
; CHECK: square.wqm
define amdgpu_cs float @compute(float %x) {
entry:
  %big = fcmp ogt float %x, 0.5
  br i1 %big, label %then, label %join
then:
  %square = call amdgpu_gfx float @square(float %x)
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %square, %then ]
  ret float %r
}
