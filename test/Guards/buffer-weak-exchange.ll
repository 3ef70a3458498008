; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=buffer-weak-exchange | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s -stop-after=lowerswitch | FileCheck %s

; The flag says whether the exchange happened.
target triple = "amdgcn-amd-amdhsa"

; FAULT: wrong
; CHECK-LABEL: @try_lock(
; CHECK: icmp eq i32
define i32 @try_lock(ptr addrspace(8) inreg %buffer, i32 %owner) {
  %base = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %lock = getelementptr i32, ptr addrspace(7) %base, i32 %id
  %held = and i32 %owner, 1
  store i32 %held, ptr addrspace(7) %lock
  %pair = cmpxchg weak ptr addrspace(7) %lock, i32 0, i32 %owner monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  %result = select i1 %won, i32 5, i32 9
  ret i32 %result
}

; CHECK: cmpxchg weak ptr addrspace(1)
define void @global(ptr addrspace(1) inreg %lock) {
  %pair = cmpxchg weak ptr addrspace(1) %lock, i32 0, i32 1 monotonic monotonic
  ret void
}
