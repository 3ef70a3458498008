; RUN: not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=buffer-pointer-use %s -o %t
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

define ptr addrspace(1) @exchange(ptr addrspace(8) inreg %d, ptr addrspace(1) %v) {
  %p = addrspacecast ptr addrspace(8) %d to ptr addrspace(7)
  %r = atomicrmw xchg ptr addrspace(7) %p, ptr addrspace(1) %v monotonic
  ret ptr addrspace(1) %r
}

define i32 @prefetch(ptr addrspace(8) inreg %d, i32 %i, i32 %x) {
entry:
  %p = addrspacecast ptr addrspace(8) %d to ptr addrspace(7)
  %m = and i32 %i, 28
  %q = getelementptr i8, ptr addrspace(7) %p, i32 %m
  call void @llvm.prefetch(ptr addrspace(7) %q, i32 0, i32 0, i32 1)
  %r = load i32, ptr addrspace(7) %q
  ret i32 %r
}

define i32 @first_lane(ptr addrspace(8) inreg %d, i32 %i, i32 %x) {
entry:
  %p = addrspacecast ptr addrspace(8) %d to ptr addrspace(7)
  %m = and i32 %i, 28
  %q = getelementptr i8, ptr addrspace(7) %p, i32 %m
  %s = call ptr addrspace(7) @llvm.amdgcn.readfirstlane(ptr addrspace(7) %q)
  %r = load i32, ptr addrspace(7) %s
  ret i32 %r
}
