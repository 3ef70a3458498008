; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The loads leave nothing to mask.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: v_and
; CHECK: v_min3_u{{16|32}}
define i8 @f(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %s) {
  %a = load i8, ptr addrspace(1) %p
  %b = load i8, ptr addrspace(1) %q
  %c = load i8, ptr addrspace(1) %s
  %two = call i8 @llvm.umin(i8 %a, i8 %b)
  %r = call i8 @llvm.umin(i8 %two, i8 %c)
  ret i8 %r
}
