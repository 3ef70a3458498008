; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: not %gisel -mcpu=gfx942 %s -o %t 2>&1 | FileCheck %s

; CHECK: error: {{.*}} gfx942 has no buffer load with a status
target triple = "amdgcn-amd-amdhsa"

define { half, i32 } @sparse_half(ptr addrspace(8) inreg %buffer, i32 %index) {
  %r = call { half, i32 } @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 %index, i32 0, i32 0, i32 0)
  ret { half, i32 } %r
}

define { <3 x half>, i32 } @sparse_halves(ptr addrspace(8) inreg %buffer, i32 %index) {
  %r = call { <3 x half>, i32 } @llvm.amdgcn.struct.ptr.buffer.load.format(ptr addrspace(8) %buffer, i32 %index, i32 0, i32 0, i32 0)
  ret { <3 x half>, i32 } %r
}
