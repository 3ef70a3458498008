; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; This strategy waits for each load before it issues the next.
target triple = "amdgcn-amd-amdpal"

; CHECK: buffer_load_dword
; CHECK-NOT: s_waitcnt
; CHECK: buffer_load_dword
; CHECK-NOT: s_waitcnt
; CHECK: buffer_load_dword
define amdgpu_cs float @f(ptr addrspace(8) inreg %buffer, i32 %at) "amdgpu-sched-strategy"="iterative-minreg" {
  %sum0 = bitcast i32 %at to float
  %at1 = shl i32 %at, 2
  %value1 = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %at1, i32 0, i32 0)
  %sum1 = fadd float %sum0, %value1
  %at2 = shl i32 %at, 3
  %value2 = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %at2, i32 0, i32 0)
  %sum2 = fadd float %sum1, %value2
  %at3 = shl i32 %at, 4
  %value3 = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %at3, i32 0, i32 0)
  %sum3 = fadd float %sum2, %value3
  ret float %sum3
}
