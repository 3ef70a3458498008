; RUN: not --crash %gisel -mcpu=gfx942 -quadrille-disable-rule=hidden-argument %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx90a -amdgpu-kernarg-preload-count=4 -verify-machineinstrs

; The count of blocks is a hidden argument.
; FAULT: unable to lower arguments
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count_blocks(ptr addrspace(1) inreg %out) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count = load i32, ptr addrspace(4) %hidden
  store i32 %count, ptr addrspace(1) %out
  ret void
}
