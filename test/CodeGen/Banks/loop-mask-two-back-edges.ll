; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Wrong: a divergent loop shares its header with a uniform outer loop. Stock RegBankSelect gives the
; phi of the loop's lane mask (the input of llvm.amdgcn.if.break) the VGPR bank, and the compile ends
; in "illegal VGPR to SGPR copy", with no fallback. SelectionDAG compiles it.
; Right: the mask stays in SGPRs on all three edges.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @retry(ptr addrspace(1) %flag, ptr addrspace(3) inreg %more) {
entry:
  br label %spin
spin:
  %f = load volatile i32, ptr addrspace(1) %flag
  %busy = icmp ne i32 %f, 0
  br i1 %busy, label %spin, label %work
work:
  store volatile i32 1, ptr addrspace(1) %flag
  %m = load volatile i32, ptr addrspace(3) %more
  %u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %m)
  %again = icmp ne i32 %u, 0
  br i1 %again, label %spin, label %done
done:
  ret void
}

; CHECK: s_or_b32 [[DONE:s[0-9]+]], vcc_lo, [[DONE]]
; CHECK: s_andn2_b32 exec_lo, exec_lo, [[DONE]]
