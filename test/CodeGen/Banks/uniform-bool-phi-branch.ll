; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Without Quadrille: the uniform i1 phi that feeds a branch gets the vcc bank and "cannot select: G_PHI".
; With it: it compiles, and stores 1 only if %x == 0.
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @uniform_bool_phi_branch(float inreg %x, ptr addrspace(1) inreg %out) {
entry:
  %zero = fcmp oeq float %x, 0.0
  br i1 %zero, label %join, label %clear

clear:
  store i32 0, ptr addrspace(1) %out
  br label %join

join:
  %flag = phi i1 [ %zero, %entry ], [ false, %clear ]
  br i1 %flag, label %set, label %exit

set:
  store i32 1, ptr addrspace(1) %out
  br label %exit

exit:
  ret void
}

; CHECK: v_cmp_{{n?eq}}_f32
; CHECK-NOT: v_cndmask
; CHECK-COUNT-2: global_store_dword
