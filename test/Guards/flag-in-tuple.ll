; DEFINE: %{llc} = %gisel -mcpu=gfx900 -O1 %s
; RUN: not --crash %{llc} -quadrille-disable-rule=flag-in-tuple -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %{llc} -o - | FileCheck %s
; RUN: %{llc} -filetype=obj -o %t

; The flag and the new value make up the operand of the swap.
target triple = "amdgcn-amd-amdpal"

; FAULT: After Machine Instruction Scheduler
; FAULT: instruction: {{.*}}.sub1:sreg_64 = COPY $scc

; CHECK: s_bitcmp1_b32
; CHECK: s_cselect_b32 s{{[0-9]+}}, 1, 0
define amdgpu_ps void @main() {
entry:
  %mode = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> zeroinitializer, i32 64, i32 0)
  %scale = call float @llvm.amdgcn.s.buffer.load(<4 x i32> zeroinitializer, i32 68, i32 0)
  %large = fcmp ogt float %scale, 0.5
  %texel = call float @llvm.amdgcn.image.sample.2d(i32 1, float %scale, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %bit = and i32 %mode, 32
  %clear = icmp eq i32 %bit, 0
  %set = xor i1 %clear, true
  %flag = zext i1 %set to i32
  %old = cmpxchg ptr addrspace(1) null, i32 %flag, i32 %mode monotonic monotonic
  %count = atomicrmw add ptr addrspace(1) null, i32 1 monotonic
  br i1 %large, label %swap, label %skip

swap:
  %older = cmpxchg ptr addrspace(1) null, i32 %count, i32 3 monotonic monotonic
  ret void

skip:
  ret void
}
