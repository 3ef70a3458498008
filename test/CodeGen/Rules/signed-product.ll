; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; A row times a stride, divergent and uniform.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_mul_hi_i32
define i64 @f(i32 %row, i32 %stride) {
  %a = sext i32 %row to i64
  %b = sext i32 %stride to i64
  %r = mul i64 %a, %b
  ret i64 %r
}

define amdgpu_kernel void @uniform(ptr addrspace(1) %p, i32 %row, i32 %stride) {
  %a = sext i32 %row to i64
  %b = sext i32 %stride to i64
  %r = mul i64 %a, %b
  store i64 %r, ptr addrspace(1) %p
  ret void
}
