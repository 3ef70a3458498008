; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj < %s -o %t

; Only helper lanes may enter %inner, and then its exact region has EXEC = 0. A readfirstlane there
; yields a stale register, which must not become the address of a scalar load. After the switch to
; exact, EXEC must be widened again, or tested by a branch, before the readfirstlane.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: table_lookup:
; CHECK-NOT: {{s_and(_saveexec_b32|_b32 exec_lo).*([[:space:]]+(buffer_|v_|s_waitcnt|s_clause|s_nop|s_mov_b32 s|;).*)*[[:space:]]+v_readfirstlane}}
; CHECK: .Lfunc_end0
define amdgpu_ps float @table_lookup(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(8) inreg %buf, ptr addrspace(4) inreg %table, float %u, i32 %key) {
entry:
  %a = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %hit = fcmp ogt float %a, 0.5
  br i1 %hit, label %inner, label %join
inner:
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %a, ptr addrspace(8) %buf, i32 0, i32 0, i32 0)
  %row = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buf, i32 %key, i32 0, i32 0)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %row)
  %at = getelementptr i32, ptr addrspace(4) %table, i32 %first
  %item = load i32, ptr addrspace(4) %at
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %item, ptr addrspace(8) %buf, i32 64, i32 0, i32 0)
  br label %join
join:
  %b = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %a, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %c = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %b, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  ret float %c
}
