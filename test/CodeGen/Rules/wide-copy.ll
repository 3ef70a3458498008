; RUN: %check-rule -mcpu=gfx1200
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; The pointers are aligned to less than the access.
target triple = "amdgcn-amd-amdhsa"

; CHECK-COUNT-3: scratch_store_b128
; CHECK: scratch_store_b96
define void @f(ptr addrspace(5) %to, ptr addrspace(4) %from) {
  call void @llvm.memcpy(ptr addrspace(5) align 8 %to, ptr addrspace(4) align 8 %from, i32 60, i1 false)
  ret void
}
