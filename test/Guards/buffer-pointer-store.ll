; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -O0 -quadrille-disable-rule=buffer-pointer-store | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O2 -verify-machineinstrs

; FAULT: {{wrong|not judged}}
target triple = "amdgcn-amd-amdhsa"

define void @either(ptr addrspace(7) %p, ptr addrspace(1) %here, ptr addrspace(1) %there, i32 inreg %n) {
  %is.large = icmp sgt i32 %n, 3
  br i1 %is.large, label %large, label %small
large:
  store volatile ptr addrspace(7) %p, ptr addrspace(1) %here
  br label %end
small:
  store volatile i32 %n, ptr addrspace(1) %here
  store volatile ptr addrspace(7) %p, ptr addrspace(1) %there
  br label %end
end:
  ret void
}
