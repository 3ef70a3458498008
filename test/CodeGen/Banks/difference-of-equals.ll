; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs

; The two sides turn out to be one value only when the lane read becomes a copy.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 0)
  %r = sub i32 0, %first
  store i32 %r, ptr addrspace(1) %out
  ret void
}
