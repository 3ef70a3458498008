; RUN: %gisel -mcpu=gfx1030 -quadrille-disable-rule=load-after-acquire < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx942 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 < %s -O1 | FileCheck %s

; The read of the counter must see what the last holder of the lock wrote. The
; checker has no caches, so this looks at the instruction.
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: agent:
; FAULT: _atomic_swap
; FAULT-NOT: global_load
; FAULT: global_store
; CHECK-LABEL: agent:
; CHECK: _atomic_swap
; CHECK: global_load
define amdgpu_kernel void @agent() "amdgpu-flat-work-group-size"="1,1" {
entry:
  br label %wait

wait:
  %held = atomicrmw xchg ptr addrspace(1) @lock, i32 1 syncscope("agent") acquire, align 4
  %busy = icmp ne i32 %held, 0
  br i1 %busy, label %wait, label %count

count:
  %old = load i32, ptr addrspace(1) @counter
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) @counter
  store atomic i32 0, ptr addrspace(1) @lock syncscope("agent") release, align 4
  ret void
}

; FAULT-LABEL: workgroup:
; FAULT: _atomic_swap
; FAULT-NOT: global_load
; FAULT: global_store
; CHECK-LABEL: workgroup:
; CHECK: _atomic_swap
; CHECK: global_load
define amdgpu_kernel void @workgroup() "amdgpu-flat-work-group-size"="128,128" {
entry:
  br label %wait

wait:
  %held = atomicrmw xchg ptr addrspace(1) @lock, i32 1 syncscope("workgroup") acquire, align 4
  %busy = icmp ne i32 %held, 0
  br i1 %busy, label %wait, label %count

count:
  %old = load i32, ptr addrspace(1) @counter
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) @counter
  store atomic i32 0, ptr addrspace(1) @lock syncscope("workgroup") release, align 4
  ret void
}

; No wave of the group releases a write to the counter.
; CHECK-LABEL: barrier:
; CHECK-NOT: global_load
define amdgpu_kernel void @barrier(ptr addrspace(1) %out) {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %count = load i32, ptr addrspace(1) @counter
  store i32 %count, ptr addrspace(1) %out
  ret void
}

@lock = protected addrspace(1) global i32 0
@counter = protected addrspace(1) global i32 0
