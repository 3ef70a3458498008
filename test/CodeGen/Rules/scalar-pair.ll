; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The carry chain reads both halves from SGPRs.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: v_mov
; CHECK: v_add_co_ci_u32
define ptr addrspace(1) @f(ptr addrspace(1) inreg %base, i64 %offset) {
  %r = getelementptr i8, ptr addrspace(1) %base, i64 %offset
  ret ptr addrspace(1) %r
}
