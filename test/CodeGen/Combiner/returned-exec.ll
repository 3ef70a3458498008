; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; A return to an epilog that is not last becomes a branch to an empty block with
; no live-ins. The returned SGPRs are live all the same.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: returns_lanes:
; CHECK: global_store_dword
; CHECK: s_and_b32 exec_lo, s2, vcc_lo
; CHECK: s_{{[a-z0-9_]+}} s3,
%outputs = type { i32, i32, i32, i32, float }
define amdgpu_ps %outputs @returns_lanes(i32 inreg %u, i32 inreg %v, float %x, float %y, ptr addrspace(1) %p) {
entry:
  %keep = fcmp ogt float %y, 0.0
  call void @llvm.amdgcn.kill(i1 %keep)
  %c = fcmp ogt float %x, 0.0
  br i1 %c, label %first, label %between

first:
  store volatile float %x, ptr addrspace(1) %p
  br label %between

between:
  br i1 %c, label %second, label %done

second:
  store volatile float %y, ptr addrspace(1) %p
  br label %done

done:
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %r0 = insertvalue %outputs poison, i32 %u, 0
  %r1 = insertvalue %outputs %r0, i32 %v, 1
  %r2 = insertvalue %outputs %r1, i32 7, 2
  %r3 = insertvalue %outputs %r2, i32 %lanes, 3
  %r4 = insertvalue %outputs %r3, float %x, 4
  ret %outputs %r4
}
