; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; There is no other address with this alignment.
target triple = "amdgcn-mesa-mesa3d"

; CHECK-NOT: abs32
; CHECK: ds_write_b32
@shared = external addrspace(3) global [1024 x i32], align 65536

define amdgpu_cs void @f(i32 %value) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %slot = getelementptr i32, ptr addrspace(3) @shared, i32 %lane
  store i32 %value, ptr addrspace(3) %slot
  ret void
}
