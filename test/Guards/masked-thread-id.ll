; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=masked-thread-id | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; The mask differs between lanes: %v is 0 in thread 64, and 64 in thread 65.
target triple = "amdgcn-amd-amdhsa"

; FAULT: wrong
; CHECK-LABEL: first_lane:
; CHECK: v_readlane_b32
define amdgpu_kernel void @first_lane(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="128,128" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %id, 6
  %v = and i32 %id, %mask
  %first = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %first, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: constant_mask:
; CHECK-NOT: v_readlane
; CHECK: s_endpgm
define amdgpu_kernel void @constant_mask(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="128,128" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v = and i32 %id, 64
  %first = call i32 @llvm.amdgcn.readlane.i32(i32 %v, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %first, ptr addrspace(1) %slot
  ret void
}

define amdgpu_kernel void @branch_and_atomic(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="128,128" !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %id, 6
  %v = and i32 %mask, %id
  %old = atomicrmw add ptr addrspace(1) %out, i32 %v syncscope("agent") monotonic
  %set = icmp ne i32 %v, 0
  br i1 %set, label %write, label %done

write:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 7, ptr addrspace(1) %slot
  br label %done

done:
  ret void
}

!0 = !{i32 128, i32 1, i32 1}
