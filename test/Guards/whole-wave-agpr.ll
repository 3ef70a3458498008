; RUN: not %bin/quadrille-check %s -mcpu=gfx942 -O0 -quadrille-disable-rule=whole-wave-agpr | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx90a -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx942 -O0 < %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; At -O0 the saved EXEC goes to a lane of a VGPR, which is spilled in turn.
; FAULT: @callee: wrong: the code returns without giving back lane {{[0-9]+}} of a
; CHECK-LABEL: callee:
; CHECK-NOT: v_accvgpr_write
; CHECK: s_setpc_b64
define void @callee(ptr addrspace(1) %p, i1 %wanted) {
  br i1 %wanted, label %write, label %done
write:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; A kernel has no caller.
; CHECK-LABEL: kernel:
; CHECK: v_accvgpr_write
define amdgpu_kernel void @kernel(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %id, 0
  br i1 %first, label %write, label %done
write:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
