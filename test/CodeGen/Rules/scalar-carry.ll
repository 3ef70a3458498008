; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A uniform division sums the parts of several wide products.
target triple = "amdgcn-amd-amdhsa"

; CHECK-COUNT-10: s_addc_u32
define amdgpu_kernel void @f(ptr addrspace(1) %p, i64 %a, i64 %b) {
  %odd = or i64 %b, 1
  %r = udiv i64 %a, %odd
  store i64 %r, ptr addrspace(1) %p
  ret void
}
