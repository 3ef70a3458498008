; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A signed index into an array.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_mad_i64_i32
define ptr addrspace(1) @f(ptr addrspace(1) %array, i32 %index) {
  %r = getelementptr i32, ptr addrspace(1) %array, i32 %index
  ret ptr addrspace(1) %r
}
