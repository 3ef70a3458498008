; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; In 32 bits the result needs no mask.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_min_u32
; CHECK-NOT: v_and
; CHECK: s_setpc
define i32 @f(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load i8, ptr addrspace(1) %p
  %b = load i8, ptr addrspace(1) %q
  %least = call i8 @llvm.umin(i8 %a, i8 %b)
  %r = zext i8 %least to i32
  ret i32 %r
}
