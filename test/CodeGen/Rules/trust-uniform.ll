; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The lanes are said to agree on the address, and do.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_readfirstlane_b32
; CHECK: s_load_dword
define amdgpu_ps float @f(ptr addrspace(4) inreg %table, i32 inreg %any) {
  %none = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 %any)
  %index = and i32 %none, 15
  %entry = getelementptr float, ptr addrspace(4) %table, i32 %index, !amdgpu.uniform !{}
  %r = load float, ptr addrspace(4) %entry
  ret float %r
}
