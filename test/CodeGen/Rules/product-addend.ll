; RUN: %check-rule -mcpu=gfx942
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs

; One step of a wide multiplication.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_mad_u64_u32 {{.*}}, v2, v3, v[4:5]
define void @f(ptr addrspace(1) %p, i32 %x, i32 %y, i64 %carried) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %product = mul i64 %a, %b
  %r = add i64 %product, %carried
  store i64 %r, ptr addrspace(1) %p
  ret void
}
