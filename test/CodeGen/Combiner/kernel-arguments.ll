; RUN: %gisel -mcpu=gfx942 %s -o - | FileCheck %s
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs

; One load brings pointers, dwords and a 64-bit integer.
target triple = "amdgcn-amd-amdhsa"

; CHECK: s_load_dwordx8 {{.*}}, 0x0
; CHECK-NOT: s_load
; CHECK: s_endpgm
define amdgpu_kernel void @f(i32 %a, ptr addrspace(1) %p, i64 %wide, i32 %unread, i32 %b) {
  %sum = add i32 %a, %b
  %long = zext i32 %sum to i64
  %r = xor i64 %long, %wide
  store i64 %r, ptr addrspace(1) %p
  ret void
}
