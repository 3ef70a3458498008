; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; A uniform true is a mask of all ones, and the bits of inactive lanes must not reach s_wqm.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: vote:
; CHECK: s_and_b{{32|64}} [[MASK:[^,]+]], {{.*}}exec
; CHECK: s_wqm_b{{32|64}} {{.*}}, [[MASK]]
define amdgpu_ps float @vote(i32 inreg %n, float %x) {
  %flip = icmp eq i32 %n, 0
  %positive = fcmp ogt float %x, 0.0
  %mine = xor i1 %flip, %positive
  %any = call i1 @llvm.amdgcn.wqm.vote(i1 %mine)
  %r = select i1 %any, float 1.0, float 2.0
  ret float %r
}
