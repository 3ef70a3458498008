; RUN: not --crash %gisel -mcpu=gfx942 -quadrille-disable-rule=bit-vector-load %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The flags of the second argument are in the middle of a dword.
; FAULT: trunc source and destination
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @flags(ptr addrspace(1) %out, ptr addrspace(4) byref(<2 x i1>) %first, ptr addrspace(4) byref(<2 x i1>) %second) {
  %bits = load <2 x i1>, ptr addrspace(4) %second
  %wide = sext <2 x i1> %bits to <2 x i32>
  store <2 x i32> %wide, ptr addrspace(1) %out
  ret void
}
