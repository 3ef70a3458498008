; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t

; Strict values keep their extra lanes along uniform edges, and those lanes get
; into no branch condition.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: {{^}}both_sides:
; CHECK: v_cndmask_b32_e64 [[A:v[0-9]+]], 0, v0
; CHECK-NOT: v_mov_b32_e32 {{v[0-9]+}}, [[A]]
; CHECK: v_mov_b32_dpp {{v[0-9]+}}, [[A]] row_shr
; CHECK-NOT: v_mov_b32_e32 [[A]],
; CHECK: v_mov_b32_dpp {{v[0-9]+}}, [[A]] row_shr
define amdgpu_cs void @both_sides(i32 %x, i32 %y, ptr addrspace(1) %p) {
e:
  %a = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %c = icmp ugt i32 %y, 5
  br i1 %c, label %th, label %el
th:
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %a, i32 273, i32 15, i32 15, i1 false)
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d)
  store volatile i32 %w, ptr addrspace(1) %p
  br label %jo
el:
  %d2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %a, i32 274, i32 15, i32 15, i1 false)
  %w2 = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d2)
  %m = mul i32 %w2, %y
  br label %jo
jo:
  %r = phi i32 [%w, %th], [%m, %el]
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}uniform_loop:
; CHECK: s_or_saveexec_b32
; CHECK-NEXT: v_cndmask_b32_e64 [[A:v[0-9]+]], 0, v0
; CHECK: .LBB
; CHECK: s_or_saveexec_b32
; CHECK-NEXT: v_add_nc_u32_dpp [[A]], [[A]], [[A]]
define amdgpu_cs void @uniform_loop(i32 inreg %n, i32 %x, ptr addrspace(1) %p) {
e:
  %a = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  br label %l
l:
  %i = phi i32 [0, %e], [%i1, %l]
  %v = phi i32 [%a, %e], [%s, %l]
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v, i32 273, i32 15, i32 15, i1 false)
  %s = add i32 %v, %d
  %i1 = add i32 %i, 1
  %c = icmp ult i32 %i1, %n
  br i1 %c, label %l, label %o
o:
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %s)
  store i32 %w, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}exit_condition:
; CHECK: v_cmp_ge_u32_e64 [[ALL:s[0-9]+]]
; CHECK-NEXT: s_mov_b32 exec_lo
; CHECK-NEXT: s_and_b32 [[ON:[a-z_0-9]+]], [[ALL]], exec_lo
; CHECK: s_or_b32 [[DONE:s[0-9]+]], [[ON]], [[DONE]]
define amdgpu_cs void @exit_condition(i32 %x, i32 %y, ptr addrspace(1) %p) {
e:
  %c = icmp ugt i32 %y, 5
  br i1 %c, label %l, label %out
l:
  %i = phi i32 [0, %e], [%n, %l]
  %n = add i32 %i, 1
  %done = icmp uge i32 %n, %x
  %s = select i1 %done, i32 %y, i32 7
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %s, i32 273, i32 15, i32 15, i1 false)
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %d)
  store volatile i32 %w, ptr addrspace(1) %p
  br i1 %done, label %ex, label %l
ex:
  store volatile i32 99, ptr addrspace(1) %p
  br label %out
out:
  ret void
}

; Logic on a ballot gives a number, which keeps its bits for lanes that are off.
; CHECK-LABEL: {{^}}ballot_as_number:
; CHECK: v_cmp_eq_u32_e64 [[WIDE:s[0-9]+]], 7,
; CHECK: s_and_b32 [[BALLOT:[a-z_0-9]+]], [[WIDE]], exec_lo
; CHECK: s_or_b32 [[NUMBER:s[0-9]+]], [[BALLOT]], s0
; CHECK-NOT: s_and_b32
; CHECK: v_mul_lo_u32 v0, v0, [[NUMBER]]
define amdgpu_ps float @ballot_as_number(i32 inreg %k, i32 %v) {
  %c = icmp eq i32 %v, 7
  %b = call i32 @llvm.amdgcn.ballot(i1 %c)
  %n = or i32 %b, %k
  %m = add i32 %n, %v
  %w = call i32 @llvm.amdgcn.strict.wwm(i32 %m)
  %s = mul i32 %w, %n
  %f = bitcast i32 %s to float
  ret float %f
}
