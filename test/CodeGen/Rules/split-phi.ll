; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; One element of the vector is the same in all lanes, and can stay in the scalar unit.
target triple = "amdgcn-amd-amdhsa"

; CHECK: s_mul_i32
; CHECK-NOT: v_mul
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %factor, i4 %rounds) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = insertelement <2 x i32> <i32 1, i32 poison>, i32 %lane, i32 1
  br label %loop
loop:
  %round = phi i4 [ 0, %entry ], [ %round.next, %loop ]
  %state = phi <2 x i32> [ %first, %entry ], [ %next, %loop ]
  %power = extractelement <2 x i32> %state, i32 0
  %hash = extractelement <2 x i32> %state, i32 1
  %power.next = mul i32 %power, %factor
  %hash.next = xor i32 %hash, %power.next
  %half = insertelement <2 x i32> poison, i32 %power.next, i32 0
  %next = insertelement <2 x i32> %half, i32 %hash.next, i32 1
  %round.next = add i4 %round, 1
  %again = icmp ult i4 %round, %rounds
  br i1 %again, label %loop, label %exit
exit:
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %lane
  store i32 %hash.next, ptr addrspace(1) %at
  ret void
}
