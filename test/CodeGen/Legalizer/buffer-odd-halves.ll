; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx803 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; A plain access of an odd number of halves touches no byte past the last. A wider store would hit a
; neighbour, and a wider load at the end of the buffer would give zero for the last half.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: store3:
; CHECK-DAG: buffer_store_{{dword|b32}} v
; CHECK-DAG: buffer_store_{{short|b16}} {{.*}} offset:4
define amdgpu_cs void @store3(<4 x i32> inreg %buffer, <3 x half> %v, i32 %offset) {
  call void @llvm.amdgcn.raw.buffer.store.v3f16(<3 x half> %v, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: load3:
; CHECK-DAG: buffer_load_{{dword|b32}} v
; CHECK-DAG: buffer_load_{{ushort|u16}} {{.*}} idxen offen offset:4
define amdgpu_cs <3 x half> @load3(ptr addrspace(8) inreg %buffer, i32 %index, i32 %offset) {
  %v = call <3 x half> @llvm.amdgcn.struct.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %index, i32 %offset, i32 0, i32 0)
  ret <3 x half> %v
}

; CHECK-LABEL: copy5:
; CHECK-DAG: buffer_load_{{dwordx2|b64}} v
; CHECK-DAG: buffer_load_{{ushort|u16}} {{.*}} offset:8
; CHECK-DAG: buffer_store_{{dwordx2|b64}} {{.*}} offset:16
; CHECK-DAG: buffer_store_{{short|b16}} {{.*}} offset:24
define amdgpu_cs void @copy5(<4 x i32> inreg %buffer) {
  %v = call <5 x bfloat> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(<5 x bfloat> %v, <4 x i32> %buffer, i32 16, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: with_status:
; CHECK-DAG: buffer_load_{{dword|b32}} {{.*}} tfe
; CHECK-DAG: buffer_load_{{ushort|u16}} {{.*}} offset:4 tfe
define amdgpu_cs void @with_status(<4 x i32> inreg %buffer, i32 %offset, ptr addrspace(1) %out) {
  %both = call {<3 x i16>, i32} @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  store {<3 x i16>, i32} %both, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: formatted:
; CHECK: buffer_store_{{format_d16|d16_format}}_xyz v
define amdgpu_cs void @formatted(<4 x i32> inreg %buffer, <3 x half> %v, i32 %offset) {
  call void @llvm.amdgcn.raw.buffer.store.format(<3 x half> %v, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  ret void
}
