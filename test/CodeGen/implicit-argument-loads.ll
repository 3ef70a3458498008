; RUN: %gisel -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; Only the implicit arguments that the runtime gives may be loaded early.
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: last:
; CHECK: s_load_dword s{{.*}} 0x10c
; CHECK: s_cbranch
define amdgpu_kernel void @last(ptr addrspace(1) %out, i32 %flag) {
entry:
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %implicit, i64 252
  %value = load i32, ptr addrspace(4) %at
  store i32 %value, ptr addrspace(1) %out
  br label %join
join:
  ret void
}

; CHECK-LABEL: past_the_end:
; CHECK: s_cbranch
; CHECK: s_load_dword s{{.*}} 0x110
define amdgpu_kernel void @past_the_end(ptr addrspace(1) %out, i32 %flag) {
entry:
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %implicit, i64 256
  %value = load i32, ptr addrspace(4) %at
  store i32 %value, ptr addrspace(1) %out
  br label %join
join:
  ret void
}

; CHECK-LABEL: fewer:
; CHECK: s_cbranch
; CHECK: s_load_dword s{{.*}} 0x10c
define amdgpu_kernel void @fewer(ptr addrspace(1) %out, i32 %flag) "amdgpu-implicitarg-num-bytes"="64" {
entry:
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at = getelementptr i8, ptr addrspace(4) %implicit, i64 252
  %value = load i32, ptr addrspace(4) %at
  store i32 %value, ptr addrspace(1) %out
  br label %join
join:
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
