; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=stack-address -function=last_reader | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @last_reader(i32 inreg %a, i32 inreg %b) {
  %u = alloca [1100 x i32], addrspace(5)
  %v = alloca [1100 x i32], addrspace(5)
  %w = alloca [8 x i32], addrspace(5)
  store volatile i32 1, ptr addrspace(5) %u
  store volatile i32 2, ptr addrspace(5) %v
  store volatile i32 3, ptr addrspace(5) %w
  %less = icmp ult i32 %a, %b
  %p = select i1 %less, ptr addrspace(5) %v, ptr addrspace(5) %w
  %q = select i1 %less, ptr addrspace(5) %w, ptr addrspace(5) %u
  %x = load volatile i32, ptr addrspace(5) %p
  %y = load volatile i32, ptr addrspace(5) %q
  %high = shl i32 %y, 4
  %r = add i32 %x, %high
  ret i32 %r
}

define i32 @read_again(i32 inreg %a, i32 inreg %b) {
  %v = alloca [4 x i32], addrspace(5)
  %w = alloca [8 x i32], addrspace(5)
  store volatile i32 2, ptr addrspace(5) %v
  store volatile i32 3, ptr addrspace(5) %w
  %less = icmp ult i32 %a, %b
  %p = select i1 %less, ptr addrspace(5) %v, ptr addrspace(5) %w
  %x = load volatile i32, ptr addrspace(5) %p
  %r = select i1 %less, i32 %x, i32 %b
  ret i32 %r
}
