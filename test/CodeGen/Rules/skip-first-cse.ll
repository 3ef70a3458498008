; DEFINE: %{log} = %gisel -mcpu=gfx1030 %s -o /dev/null -opt-bisect-limit=100000
; RUN: %{log} 2>&1 | grep ' machine-cse' | FileCheck %s
; RUN: %{log} -quadrille-disable-rule=skip-first-cse 2>&1 | grep ' machine-cse' | FileCheck %s --check-prefix=OFF
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; CHECK: global
; CHECK-NEXT: local
; CHECK-NEXT: local
; OFF-COUNT-2: global
target triple = "amdgcn-amd-amdhsa"

define i32 @global(ptr addrspace(1) %p) {
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

define i32 @local(ptr addrspace(3) %p) {
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}
