; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=odd-stack-offset | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i8 @bytes(i32 inreg %a, i32 inreg %b) {
  %u = alloca i8, addrspace(5)
  %v = alloca i8, addrspace(5)
  %w = alloca i8, addrspace(5)
  store volatile i8 1, ptr addrspace(5) %u
  store volatile i8 2, ptr addrspace(5) %v
  store volatile i8 3, ptr addrspace(5) %w
  %less = icmp ult i32 %a, %b
  %p = select i1 %less, ptr addrspace(5) %v, ptr addrspace(5) %w
  %q = select i1 %less, ptr addrspace(5) %u, ptr addrspace(5) %v
  %x = load volatile i8, ptr addrspace(5) %p
  %y = load volatile i8, ptr addrspace(5) %q
  %high = shl i8 %y, 4
  %r = add i8 %x, %high
  ret i8 %r
}
