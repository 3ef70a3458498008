; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj < %s -o %t

; init.exec decides which lanes are live. The live mask is EXEC just after that write: a copy made
; earlier, or made once helper lanes are on, lets the wrong lanes store.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: after_init_exec:
; CHECK-NOT: s_mov_b32 s{{[0-9]+}}, exec_lo
; CHECK: 0x1357
; CHECK: {{s_wqm_b32 exec_lo|exec_lo, 0xffff}}
; CHECK-NOT: s_mov_b32 s{{[0-9]+}}, exec_lo
; CHECK: buffer_store_dword
define amdgpu_ps float @after_init_exec(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(8) inreg %buf, float %u) {
  call void @llvm.amdgcn.init.exec(i64 u0x1357)
  %v = fmul float %u, %u
  %a = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %a, ptr addrspace(8) %buf, i32 0, i32 0, i32 0)
  ret float %a
}
