; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A step of a division.
target triple = "amdgcn-amd-amdhsa"

; CHECK: s_cmp_
; CHECK-NEXT: s_cselect_b32
; CHECK-NEXT: s_cselect_b32
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %quotient, i32 %rest, i32 %divisor) {
  %fits = icmp uge i32 %rest, %divisor
  %more = add i32 %quotient, 1
  %q = select i1 %fits, i32 %more, i32 %quotient
  %less = sub i32 %rest, %divisor
  %r = select i1 %fits, i32 %less, i32 %rest
  %both = xor i32 %q, %r
  store i32 %both, ptr addrspace(1) %p
  ret void
}
