; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; An index that is not negative is a 32-bit offset.
target triple = "amdgcn-amd-amdpal"

; CHECK: global_load_dword v0, v0, s[
define amdgpu_vs float @f(ptr addrspace(4) inreg %table, i32 %any) {
  %offset = and i32 %any, 60
  %entry = getelementptr i8, ptr addrspace(4) %table, i32 %offset
  %r = load float, ptr addrspace(4) %entry
  ret float %r
}
