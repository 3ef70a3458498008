; DEFINE: %{log} = %gisel -mcpu=gfx1030 %s -o /dev/null -opt-bisect-limit=100000
; RUN: %{log} 2>&1 | FileCheck %s --implicit-check-not='slsr{{.*}}fixed' --implicit-check-not='nary-reassociate{{.*}}fixed'
; RUN: %{log} -quadrille-disable-rule=skip-address-passes 2>&1 | FileCheck %s --check-prefix=OFF
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The user's own gate is asked about all other passes, and the last early-cse runs.
; CHECK: amdgpu-codegenprepare{{.*}}fixed
; CHECK: early-cse{{.*}}fixed
; CHECK: slsr{{.*}}indexed
; OFF: slsr{{.*}}fixed
target triple = "amdgcn-amd-amdhsa"

define i32 @fixed(ptr addrspace(1) %p) {
  %at = getelementptr i32, ptr addrspace(1) %p, i64 3
  %r = load i32, ptr addrspace(1) %at
  ret i32 %r
}

define i32 @indexed(ptr addrspace(1) %p, i64 %i) {
  %at = getelementptr i32, ptr addrspace(1) %p, i64 %i
  %r = load i32, ptr addrspace(1) %at
  ret i32 %r
}
