; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -quadrille-verify -filetype=obj %s -o %t

; A helper lane gets no result from an atomic. Where that decides whether a loop
; goes on, a vote of its quad lets it leave.
target triple = "amdgcn-amd-amdpal"

; LLVM expands this to a loop around a compare-and-swap.
; CHECK-LABEL: nand:
; CHECK: global_atomic_cmpswap
; CHECK: s_wqm_b32 {{s[0-9]+|vcc_lo}},
; CHECK: s_cbranch_execnz
define amdgpu_ps float @nand(ptr addrspace(1) %p, i32 %v, float %x) {
  %old = atomicrmw nand ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  %y = load volatile float, ptr addrspace(1) %p
  %r = call float @llvm.amdgcn.wqm(float %y)
  ret float %r
}

; Here the atomic is outside the loop, and only chooses between two counts.
; CHECK-LABEL: count_from_branch:
; CHECK: global_atomic_swap
; CHECK: s_wqm_b32 {{s[0-9]+|vcc_lo}},
; CHECK: s_cbranch_execnz
define amdgpu_ps float @count_from_branch(ptr addrspace(1) %p, i32 %n) {
entry:
  %old = atomicrmw xchg ptr addrspace(1) %p, i32 1 monotonic
  %first = icmp eq i32 %old, 0
  br i1 %first, label %then, label %start
then:
  store volatile i32 0, ptr addrspace(1) %p
  br label %start
start:
  %count = phi i32 [ -1, %entry ], [ 4, %then ]
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  %y = load volatile float, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  %r = call float @llvm.amdgcn.wqm(float %y)
  ret float %r
}

; A helper knows this count, and needs every round.
; CHECK-LABEL: own_count:
; CHECK-NOT: s_wqm_b32 {{s[0-9]+|vcc_lo}},
; CHECK: .Lfunc_end
define amdgpu_ps float @own_count(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = atomicrmw xchg ptr addrspace(1) %p, i32 1 monotonic
  store volatile i32 %old, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %y = uitofp i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %y)
  ret float %r
}
