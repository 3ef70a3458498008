; RUN: %gisel -mcpu=gfx1250 %s -filetype=obj -o %t
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; The new resource keeps the 48 bits of the old one's address.
; CHECK: s_and_b32 s1, s1, 0xffff
; CHECK: buffer_load_dword v0, off, s[0:3]
define amdgpu_ps float @f(ptr addrspace(8) inreg %old) {
  %new = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(8) %old, i16 0, i64 64, i32 0)
  %r = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %new, i32 0, i32 0, i32 0)
  ret float %r
}
