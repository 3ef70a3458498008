; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=loaded-index %s -o %t %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

define i32 @two(<4 x i32> %v, <4 x i32> %w, i32 %i) {
  %a = alloca [4 x i32], align 16, addrspace(5)
  %b = alloca [4 x i32], align 16, addrspace(5)
  %k = and <4 x i32> %v, splat (i32 3)
  store <4 x i32> %k, ptr addrspace(5) %a
  store <4 x i32> %w, ptr addrspace(5) %b
  %m = and i32 %i, 3
  %p = getelementptr i32, ptr addrspace(5) %a, i32 %m
  %j = load i32, ptr addrspace(5) %p
  %q = getelementptr i32, ptr addrspace(5) %b, i32 %j
  %r = load i32, ptr addrspace(5) %q
  ret i32 %r
}

define void @selfidx(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %i, i32 %j, i32 %x) {
  %a = alloca [8 x i32], align 16, addrspace(5)
  %v = load <8 x i32>, ptr addrspace(1) %in
  store <8 x i32> %v, ptr addrspace(5) %a, align 4
  %m = and i32 %i, 7
  %k = and i32 %j, 7
  %q = getelementptr i32, ptr addrspace(5) %a, i32 %m
  store i32 %k, ptr addrspace(5) %q
  %t = load i32, ptr addrspace(5) %q
  %p = getelementptr [1 x i32], ptr addrspace(5) %a, i32 %t
  %l = load i32, ptr addrspace(5) %p, align 4
  %o2 = getelementptr i8, ptr addrspace(1) %out, i32 256
  store i32 %l, ptr addrspace(1) %o2
  %i2 = getelementptr i8, ptr addrspace(1) %in, i32 256
  %n = load i32, ptr addrspace(1) %i2
  store i32 %n, ptr addrspace(5) %p, align 4
  %w = load <8 x i32>, ptr addrspace(5) %a, align 4
  store <8 x i32> %w, ptr addrspace(1) %out
  ret void
}

; Code that is never reached may compute an address from itself.
define i32 @unreachable(ptr addrspace(1) %out) {
  ret i32 1
dead:
  %p = getelementptr i32, ptr addrspace(1) %p, i64 1
  %i = load i32, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 0, ptr addrspace(1) %q
  br label %dead
}
