; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t

; %index is computed with every lane on. It is also one half of a pair at the
; join, where the lanes that skipped the branch keep a 7.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: shuffle:
; The pattern is an xor inside a strict region, whose register starts the stored pair.
; CHECK-NOT: s_or_saveexec_b32 {{s[0-9]+}}, -1{{[[:space:]]+}}v_xor_b32_e32 v[[FIRST:[0-9]+]], 3,{{[[:space:][:print:]]*}}global_store_dwordx2 v[{{[0-9:]+}}], v{{\[}}[[FIRST]]:
define amdgpu_cs void @shuffle(ptr addrspace(1) %out, i32 %x, i32 %y) {
entry:
  %takes = icmp ugt i32 %x, 5
  br i1 %takes, label %then, label %join

then:
  %index = xor i32 %y, 3
  %value = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %index, i32 %value)
  %shuffled = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %moved)
  br label %join

join:
  %first = phi i32 [ 7, %entry ], [ %index, %then ]
  %second = phi i32 [ 0, %entry ], [ %shuffled, %then ]
  %half = insertelement <2 x i32> poison, i32 %first, i32 0
  %pair = insertelement <2 x i32> %half, i32 %second, i32 1
  store <2 x i32> %pair, ptr addrspace(1) %out
  ret void
}
