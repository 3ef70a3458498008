; The verifier reports the faults of si-wqm, and none with our pass.

; DEFINE: %{stock} = not %gisel -mcpu=gfx1030 -quadrille-disable=wqm -quadrille-verify -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %{stock} %s 2>&1 | FileCheck %s
; RUN: %{stock} %S/live-mask-init-exec.ll 2>&1 | FileCheck %s --check-prefix=INIT
; RUN: %{stock} %S/callee-restores-exec.ll 2>&1 | FileCheck %s --check-prefix=CALLEE
; INIT: in function after_init_exec {{.*}} [helper-write]
; CALLEE: in function quad_square {{.*}} [callee-exec]

; It also checks code from SelectionDAG.
; RUN: llc -mcpu=gfx1030 -stop-after=si-wqm %s -o %t.mir
; RUN: not %llc -mcpu=gfx1030 -run-pass=quadrille-verify-wqm %t.mir -o %t 2>&1 | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK: in function global_store {{.*}} [helper-write] {{.*}}GLOBAL_STORE_DWORD
define amdgpu_ps float @global_store(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(1) %out, float %u) {
  store volatile float %u, ptr addrspace(1) %out
  %a = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.sample.1d(i32 1, float %a, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %b
}

; CHECK: in function gather {{.*}} [derivative-input] {{.*}}IMAGE_GATHER4_B_CL_O
define amdgpu_ps <4 x float> @gather(<8 x i32> inreg %img, <4 x i32> inreg %smp, i32 %offset, float %u, float %v) {
  %x = fmul float %u, %v
  %g = call <4 x float> @llvm.amdgcn.image.gather4.b.cl.o.2d(i32 1, i32 %offset, float %v, float %x, float %u, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret <4 x float> %g
}
