; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The least of some bytes is a byte.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: {{v_and|sdwa}}
; CHECK: s_setpc
define i32 @f(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %s) {
  %a = load i8, ptr addrspace(1) %p
  %b = load i8, ptr addrspace(1) %q
  %c = load i8, ptr addrspace(1) %s
  %two = call i8 @llvm.umin(i8 %a, i8 %b)
  %three = call i8 @llvm.umax(i8 %two, i8 %c)
  %r = zext i8 %three to i32
  ret i32 %r
}
