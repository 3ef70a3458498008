; RUN: %gisel -mcpu=gfx900 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -O0 -quadrille-verify < %s | FileCheck %s

; The literal of one move would hold only half of this mask.
target triple = "amdgcn-amd-amdpal"

; CHECK-DAG: s_mov{{.*}} exec_lo, 0x1357
; CHECK-DAG: s_mov{{.*}} exec_hi, 0x2468
define amdgpu_ps float @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  call void @llvm.amdgcn.init.exec(i64 u0x246800001357)
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}
