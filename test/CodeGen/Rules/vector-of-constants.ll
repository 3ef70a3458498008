; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The constants never are in SGPRs.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: s_mov
; CHECK: global_store_dwordx4
define void @f(ptr addrspace(1) %out) {
  store <4 x i32> <i32 1, i32 2, i32 300, i32 4>, ptr addrspace(1) %out
  ret void
}
