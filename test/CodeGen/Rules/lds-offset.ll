; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; Constant addresses share a base, so that their accesses can be paired.
target triple = "amdgcn-amd-amdhsa"

; CHECK: ds_write2_b32
@shared = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %x, i32 %y) "amdgpu-flat-work-group-size"="1,1" {
  store i32 %x, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 5)
  store i32 %y, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 13)
  %which = and i32 %x, 8
  %index = or i32 %which, 5
  %slot = getelementptr i32, ptr addrspace(3) @shared, i32 %index
  %back = load i32, ptr addrspace(3) %slot
  store i32 %back, ptr addrspace(1) %out
  ret void
}
