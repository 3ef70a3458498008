; RUN: %gisel -mcpu=gfx942 -quadrille-disable-rule=buffer-atomic-scope < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx942 < %s | FileCheck %s
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: shared:
; FAULT-NOT: sc1
; CHECK-LABEL: shared:
; CHECK: buffer_load_dword {{.*}} sc1
; CHECK: buffer_store_dword {{.*}} sc1
define void @shared(ptr addrspace(8) inreg %buffer) {
  %p = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %q = getelementptr i32, ptr addrspace(7) %p, i32 1
  %v = load atomic i32, ptr addrspace(7) %p syncscope("agent") monotonic, align 4
  store atomic i32 %v, ptr addrspace(7) %q syncscope("agent") monotonic, align 4
  ret void
}

; CHECK-LABEL: own_wave:
; CHECK-NOT: sc1
define i32 @own_wave(ptr addrspace(8) inreg %buffer) {
  %p = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %v = load atomic i32, ptr addrspace(7) %p syncscope("wavefront") monotonic, align 4
  ret i32 %v
}
