; RUN: %if llvm-22 %{ %gisel -mcpu=gfx942 -quadrille-disable-rule=write-back-wait < %s | FileCheck %s --check-prefix=FAULT %}
; RUN: %gisel -mcpu=gfx942 < %s | FileCheck %s
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

; FAULT: buffer_wbl2
; FAULT-NOT: vmcnt(0)
; FAULT: global_store_dword
; CHECK: buffer_wbl2
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK: global_store_dword
define amdgpu_kernel void @rel(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %g = getelementptr i32, ptr addrspace(1) %q, i32 %t
  %v = load i32, ptr addrspace(1) %g
  %c = icmp eq i32 %v, 0
  br i1 %c, label %a, label %b
a:
  store atomic i32 %v, ptr addrspace(1) %p syncscope("agent") release, align 4
  br label %b
b:
  ret void
}
