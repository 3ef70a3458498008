; RUN: %gisel -mcpu=gfx900 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -quadrille-verify -filetype=obj %s -o %t

; The lane count is read from the argument's own register, whose liveness must
; stay known.
target triple = "amdgcn-amd-amdpal"

; CHECK: s_bfm_b64 exec
define amdgpu_gs float @merged(i32 inreg %counts, float %x) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %counts, i32 8)
  %r = fmul float %x, 3.0
  ret float %r
}
