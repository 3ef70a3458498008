; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=narrow-range %s -o %t %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out, i8 %first, i16 range(i16 1, 0) %second) {
  store i16 %second, ptr addrspace(1) %out
  ret void
}
