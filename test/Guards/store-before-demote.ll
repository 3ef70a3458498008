; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=store-before-demote | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
target triple = "amdgcn-amd-amdpal"

; FAULT: @demote: wrong
define amdgpu_ps void @demote(ptr addrspace(1) %p, float %x, float %y) {
  store float %x, ptr addrspace(1) %p
  %stays = fcmp olt float %x, %y
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  store float %y, ptr addrspace(1) %p
  ret void
}

define amdgpu_ps void @kill(ptr addrspace(1) %p, float %x, float %y) {
  store float %x, ptr addrspace(1) %p
  %stays = fcmp olt float %x, %y
  call void @llvm.amdgcn.kill(i1 %stays)
  store float %y, ptr addrspace(1) %p
  ret void
}
