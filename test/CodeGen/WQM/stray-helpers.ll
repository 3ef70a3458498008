; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t

; Helpers get no result from an atomic, by whichever way it goes on.
target triple = "amdgcn-amd-amdpal"

; LLVM gives this atomic to one lane, in a branch that helpers do not take.
; CHECK-LABEL: {{^}}counter:
; CHECK: v_readfirstlane_b32
; CHECK: s_or_b32 exec_lo
; CHECK: v_mad_i64_i32
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: global_load_dword {{v[0-9]+}}, v[
define amdgpu_ps float @counter(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) inreg %q, ptr addrspace(1) inreg %tab, float %x) {
  %o = atomicrmw add ptr addrspace(1) %q, i32 1 monotonic
  %g = getelementptr float, ptr addrspace(1) %tab, i32 %o
  %l = load float, ptr addrspace(1) %g
  %u = load volatile float, ptr addrspace(1) %tab
  %y = fmul float %u, %x
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %y, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %s = fadd float %t, %l
  ret float %s
}

; If only helpers take the branch, the lane read finds nothing.
; CHECK-LABEL: {{^}}scalar_load:
; CHECK: v_readfirstlane_b32
; CHECK: s_and_saveexec_b32
; CHECK-NEXT: s_cbranch_execz
; CHECK: s_load_dword
define amdgpu_ps float @scalar_load(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p, ptr addrspace(4) inreg %tab, i32 %k) {
e:
  %c = fcmp ogt float %x, 0.5
  br i1 %c, label %th, label %j
th:
  %o = atomicrmw xchg ptr addrspace(1) %p, i32 %k syncscope("agent") monotonic
  %i = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %o)
  %g = getelementptr float, ptr addrspace(4) %tab, i32 %i
  %v = load float, ptr addrspace(4) %g
  br label %j
j:
  %w = phi float [0.0, %e], [%v, %th]
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %r = fadd float %t, %w
  ret float %r
}

; CHECK-LABEL: {{^}}through_stack:
; CHECK: buffer_load_dword
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: global_load_dword
define amdgpu_ps float @through_stack(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p, ptr addrspace(1) inreg %tab, i32 %k) {
  %a = alloca i32, addrspace(5)
  %o = atomicrmw xchg ptr addrspace(1) %p, i32 %k syncscope("agent") monotonic
  store volatile i32 %o, ptr addrspace(5) %a
  %i = load volatile i32, ptr addrspace(5) %a
  %g = getelementptr float, ptr addrspace(1) %tab, i32 %i
  %v = load volatile float, ptr addrspace(1) %g
  %u = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %sa, i32 %k, i32 0, i32 -2147483648)
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %r = fadd float %t, %v
  ret float %r
}

; CHECK-LABEL: {{^}}descriptor:
; CHECK: v_readfirstlane_b32
; CHECK: s_and_saveexec_b32
; CHECK-NEXT: s_and_saveexec_b32
; CHECK-NEXT: buffer_load_dword
define amdgpu_ps float @descriptor(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p, ptr addrspace(4) inreg %tab, i32 %k) {
  %o = atomicrmw xchg ptr addrspace(1) %p, i32 %k syncscope("agent") monotonic
  %g = getelementptr <4 x i32>, ptr addrspace(4) %tab, i32 %o
  %d = load <4 x i32>, ptr addrspace(4) %g
  %w = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %d, i32 %k, i32 0, i32 0)
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %r = fadd float %t, %w
  ret float %r
}

; CHECK-LABEL: {{^}}flag_ends_loop:
; CHECK: s_wqm_b32 {{s[0-9]+|vcc_lo}},
define amdgpu_ps float @flag_ends_loop(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p, i32 %k) {
e:
  %a = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %a
  br label %l
l:
  %o = atomicrmw xchg ptr addrspace(1) %p, i32 %k syncscope("agent") monotonic
  %ok = icmp eq i32 %o, 12345
  br i1 %ok, label %set, label %n
set:
  store volatile i32 1, ptr addrspace(5) %a
  br label %n
n:
  %d = load volatile i32, ptr addrspace(5) %a
  %c = icmp eq i32 %d, 0
  br i1 %c, label %l, label %x1
x1:
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}

define internal amdgpu_gfx float @get(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) %g, float %x) noinline {
  %v = load float, ptr addrspace(1) %g
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %r = fadd float %t, %v
  ret float %r
}

; CHECK-LABEL: {{^}}argument:
; CHECK-NOT: s_swappc
; CHECK: s_and_b32 exec_lo
; CHECK: global_load_dword
define amdgpu_ps float @argument(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x, ptr addrspace(1) %p, ptr addrspace(1) inreg %tab, i32 %k) {
  %o = atomicrmw xchg ptr addrspace(1) %p, i32 %k syncscope("agent") monotonic
  %g = getelementptr float, ptr addrspace(1) %tab, i32 %o
  %r = call amdgpu_gfx float @get(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) %g, float %x)
  ret float %r
}

; A helper would overwrite the slot of a live lane.
; CHECK-LABEL: {{^}}lds_slot:
; CHECK: global_atomic_swap
; CHECK: s_and_saveexec_b32
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: ds_write_b32
define amdgpu_ps float @lds_slot(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) inreg %q, ptr addrspace(3) %own, i32 %v) {
  %slot = atomicrmw xchg ptr addrspace(1) %q, i32 %v monotonic
  %u = load volatile float, ptr addrspace(1) %q
  %at = inttoptr i32 %slot to ptr addrspace(3)
  store volatile i32 %v, ptr addrspace(3) %at
  %l = load volatile float, ptr addrspace(3) %own
  %x = fadd float %l, %u
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %r
}

; CHECK-LABEL: {{^}}through_lds:
; CHECK: s_and_saveexec_b32
; CHECK: global_atomic_swap
; CHECK-NOT: s_mov_b32 exec_lo
; CHECK: global_load_dword
define amdgpu_ps float @through_lds(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) inreg %q, ptr addrspace(3) %own, i32 %v, float %x) {
  %o = atomicrmw xchg ptr addrspace(1) %q, i32 %v monotonic
  store volatile i32 %o, ptr addrspace(3) %own
  %i = load volatile i32, ptr addrspace(3) %own
  %g = getelementptr float, ptr addrspace(1) %q, i32 %i
  %l = load volatile float, ptr addrspace(1) %g
  %y = load volatile float, ptr addrspace(1) %q
  %z = fadd float %x, %y
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %z, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %s = fadd float %r, %l
  ret float %s
}

; The result and the index share a register, but no lane takes both sides.
; CHECK-LABEL: {{^}}other_side:
; CHECK: global_atomic_swap
; CHECK: s_or_saveexec_b32
; CHECK-NOT: s_and_saveexec_b32
; CHECK: global_load_dword
define amdgpu_ps float @other_side(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) inreg %q, i32 %i, i32 %v) {
entry:
  %c = icmp eq i32 %v, 0
  br i1 %c, label %loads, label %swaps
swaps:
  %o = atomicrmw xchg ptr addrspace(1) %q, i32 %v monotonic
  br label %join
loads:
  %g = getelementptr float, ptr addrspace(1) %q, i32 %i
  %l = load float, ptr addrspace(1) %g
  br label %join
join:
  %n = phi i32 [ %o, %swaps ], [ %i, %loads ]
  %x = phi float [ 1.0, %swaps ], [ %l, %loads ]
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  %f = bitcast i32 %n to float
  %s = fadd float %r, %f
  ret float %s
}

; Helpers must be on where the lanes that leave are picked, or they never do.
; CHECK-LABEL: {{^}}leaves_swap_loop:
; CHECK: s_and_saveexec_b32 [[SAVED:s[0-9]+]]
; CHECK: global_atomic_cmpswap
; CHECK: s_mov_b32 exec_lo, [[SAVED]]
; CHECK: s_and_b32 {{s[0-9]+}}, exec_lo,
; CHECK: s_andn2_b32 exec_lo, exec_lo,
; CHECK-NEXT: s_cbranch_execnz
define amdgpu_ps float @leaves_swap_loop(<8 x i32> inreg %im, <4 x i32> inreg %sa, ptr addrspace(1) %q, i32 %v) {
  %o = atomicrmw nand ptr addrspace(1) %q, i32 %v monotonic
  %l = load volatile float, ptr addrspace(1) %q
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %l, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %r
}
