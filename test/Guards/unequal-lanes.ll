; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=unequal-lanes | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; DEFINE: %{gathered} = %bin/quadrille-check %s -mcpu=gfx1030 -mattr=+wavefrontsize64 -function=gathered
; RUN: not %{gathered} -quadrille-disable-rule=unequal-lanes | FileCheck %s --check-prefix=FAULT
; RUN: %{gathered} -verify-machineinstrs

; The inputs are uniform, and the results are not.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; CHECK-LABEL: lane_that_is_off:
; CHECK: v_readlane_b32
define amdgpu_cs float @lane_that_is_off(i32 inreg %x, i32 %y) {
entry:
  %on = trunc i32 %y to i1
  br i1 %on, label %read, label %done

read:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 3)
  %one = call i32 @llvm.amdgcn.readlane.i32(i32 %all, i32 23)
  %kept = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %one)
  %bits = bitcast i32 %kept to float
  br label %done

done:
  %result = phi float [ %bits, %read ], [ 0.0, %entry ]
  ret float %result
}

; The select leaves no trace.
; CHECK-LABEL: one_receiver:
; CHECK-NOT: {{v_mbcnt|v_cndmask}}
; CHECK: ds_permute_b32
; CHECK: v_readfirstlane_b32
define amdgpu_cs float @one_receiver(i32 inreg %x) {
  %sent = call i32 @llvm.amdgcn.ds.permute(i32 20, i32 %x)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %sent)
  %bits = bitcast i32 %first to float
  ret float %bits
}

; In wave64 each half reads a lane of its own, which may be off.
define i32 @gathered(i32 inreg %address, i32 inreg %x) {
entry:
  %small = and i32 %x, 7
  %rounds = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %small)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %rounds
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %i
}
