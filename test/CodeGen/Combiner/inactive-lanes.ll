; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; %zero is compared with every lane on, and is true for the lanes that skipped
; the branch. The merge of the boolean phi must mask it.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: scan:
; CHECK: s_or_saveexec_b32 {{s[0-9]+}}, -1
; CHECK: v_cmp_eq_u32_e{{32|64}} [[ZERO:vcc_lo|s[0-9]+]], 0,
; CHECK-NOT: s_or_b32 {{s[0-9]+}}, {{s[0-9]+}}, [[ZERO]]{{$}}
; CHECK: s_or_b32 exec_lo
define amdgpu_cs void @scan(i32 %x, i32 %y, i32 %z, ptr addrspace(1) %p) {
entry:
  %takes = icmp ugt i32 %x, 5
  %before = icmp eq i32 %z, 0
  br i1 %takes, label %then, label %join

then:
  %v = call i32 @llvm.amdgcn.set.inactive.i32(i32 %y, i32 0)
  %zero = icmp eq i32 %v, 0
  %s = select i1 %zero, i32 7, i32 %v
  %left = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s, i32 273, i32 15, i32 15, i1 false)
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %left)
  store i32 %w, ptr addrspace(1) %p
  br label %join

join:
  %flag = phi i1 [ %before, %entry ], [ %zero, %then ]
  %r = select i1 %flag, i32 11, i32 22
  %q = getelementptr i32, ptr addrspace(1) %p, i32 1
  store i32 %r, ptr addrspace(1) %q
  ret void
}

; Likewise %again. The lanes that never entered the loop must not join the mask
; of those that come back after it.
; CHECK-LABEL: leave_loop:
; CHECK: s_and_b32 [[LEAVING:s[0-9]+]], exec_lo,
; CHECK: s_or_b32 {{s[0-9]+}}, [[LEAVING]],
define amdgpu_cs void @leave_loop(ptr addrspace(1) %p) {
entry:
  br label %loop

loop:
  %x = load volatile i32, ptr addrspace(1) %p
  %v = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %again = icmp ugt i32 %v, 5
  %s = select i1 %again, i32 7, i32 %v
  %left = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s, i32 273, i32 15, i32 15, i1 false)
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %left)
  store volatile i32 %w, ptr addrspace(1) %p
  br i1 %again, label %loop, label %done

done:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; Without strict code, a compare sets no bit for a lane that is off.
; CHECK-LABEL: plain:
; CHECK: global_store_dword
; CHECK-NOT: s_and_b32
; CHECK: s_or_b32 exec_lo
define amdgpu_cs void @plain(i32 %x, i32 %z, ptr addrspace(1) %p) {
entry:
  %takes = icmp ugt i32 %x, 5
  %before = icmp eq i32 %z, 0
  br i1 %takes, label %then, label %join

then:
  store volatile i32 1, ptr addrspace(1) %p
  %y = load volatile i32, ptr addrspace(1) %p
  %zero = icmp eq i32 %y, 0
  br label %join

join:
  %flag = phi i1 [ %before, %entry ], [ %zero, %then ]
  %r = select i1 %flag, i32 11, i32 22
  store i32 %r, ptr addrspace(1) %p
  ret void
}
