; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs

; The first combiner makes an extending load of the mask.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i48 %bits, ptr addrspace(1) %p, float %a, float %b) {
  %low = and i48 %bits, 65535
  %odd = trunc i48 %low to i1
  %r = select i1 %odd, float %a, float %b
  store float %r, ptr addrspace(1) %p
  ret void
}

define i48 @shift_by_flag(i48 %x, float %y) {
  %flag = fcmp olt float %y, 1.0
  %amount = zext i1 %flag to i48
  %r = shl i48 %x, %amount
  ret i48 %r
}
