; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; gcn-dpp-combine moves a permute into all its readers. In one that is exact,
; bound_ctrl would read 0 from a helper lane.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: only_derivatives:
; CHECK-COUNT-2: _f32_dpp {{.*}} bound_ctrl:1
define amdgpu_ps float @only_derivatives(float %x) {
  %n = call float @llvm.amdgcn.update.dpp.f32(float %x, float %x, i32 177, i32 15, i32 15, i1 false)
  %d = fsub float %n, %x
  %e = fmul float %n, %x
  %both = fadd float %d, %e
  %derivative = call float @llvm.amdgcn.wqm.f32(float %both)
  ret float %derivative
}

; CHECK-LABEL: shared_permute:
; CHECK: global_store_dword
; CHECK-NOT: bound_ctrl
; CHECK: exp mrt0
define amdgpu_ps void @shared_permute(float %x, ptr addrspace(1) %p) {
  %n = call float @llvm.amdgcn.update.dpp.f32(float %x, float %x, i32 177, i32 15, i32 15, i1 false)
  %d = fsub float %n, %x
  %derivative = call float @llvm.amdgcn.wqm.f32(float %d)
  store volatile float %derivative, ptr addrspace(1) %p
  %scale = load volatile float, ptr addrspace(1) %p
  %e = fmul float %n, %scale
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %e, float %e, float %e, float %e, i1 true, i1 true)
  ret void
}

; The negation becomes a modifier of both readers.
; CHECK-LABEL: shared_negation:
; CHECK: global_store_dword
; CHECK-NOT: bound_ctrl
; CHECK: exp mrt0
define amdgpu_ps void @shared_negation(float %x, ptr addrspace(1) %p) {
  %n = call float @llvm.amdgcn.update.dpp.f32(float %x, float %x, i32 177, i32 15, i32 15, i1 false)
  %minus = fneg float %n
  %d = fmul float %minus, %x
  %derivative = call float @llvm.amdgcn.wqm.f32(float %d)
  store volatile float %derivative, ptr addrspace(1) %p
  %scale = load volatile float, ptr addrspace(1) %p
  %e = fmul float %minus, %scale
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %e, float %e, float %e, float %e, i1 true, i1 true)
  ret void
}
