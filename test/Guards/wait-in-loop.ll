; RUN: %gisel -mcpu=gfx1030 %s -o - -quadrille-disable-rule=wait-in-loop | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: %gisel -mcpu=gfx942 %s -o - | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 %s -o - | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 %s -filetype=obj -o /dev/null

; FAULT: Inner Loop Header
; FAULT-NOT: lgkmcnt(0)
; FAULT: s_barrier

; No store to memory is in the loop, so nothing waits for one.
; CHECK: Inner Loop Header
; CHECK-NOT: {{vscnt|storecnt}}
; CHECK: {{lgkmcnt\(0\)|dscnt 0x0}}
; CHECK-NOT: {{vscnt|storecnt}}
; CHECK: s_barrier
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @rounds(ptr addrspace(3) %from, ptr addrspace(3) %to, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %source = getelementptr i32, ptr addrspace(3) %from, i32 %id
  %target = getelementptr i32, ptr addrspace(3) %to, i32 %id
  fence syncscope("workgroup") release
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %old = load i32, ptr addrspace(3) %source
  %new = add i32 %old, %i
  store i32 %new, ptr addrspace(3) %target
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: afterwards:
; CHECK: %exit
; CHECK: {{lgkmcnt\(0\)|dscnt 0x0}}
; CHECK: s_barrier
define amdgpu_kernel void @afterwards(ptr addrspace(3) %to, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %target = getelementptr i32, ptr addrspace(3) %to, i32 %id
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %square = mul i32 %i, %i
  %mixed = xor i32 %square, %n
  %product = mul i32 %mixed, %square
  %part = lshr i32 %product, 3
  %again = icmp ult i32 %part, %n
  br i1 %again, label %body, label %exit
body:
  store i32 %i, ptr addrspace(3) %target
  %next = add i32 %i, 1
  br label %head
exit:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  ret void
}
