; RUN: not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=punned-pointers %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s --implicit-check-not=buffer_store

; FAULT: Broken function
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: short_in_long:
define <4 x ptr addrspace(3)> @short_in_long(<4 x ptr addrspace(3)> %new, ptr %one, i1 %which) {
  %array = alloca [4 x ptr], addrspace(5)
  store <4 x ptr addrspace(3)> %new, ptr addrspace(5) %array, align 4
  %index = zext i1 %which to i32
  %at = getelementptr ptr, ptr addrspace(5) %array, i32 %index
  store ptr %one, ptr addrspace(5) %at
  %r = load <4 x ptr addrspace(3)>, ptr addrspace(5) %array, align 4
  ret <4 x ptr addrspace(3)> %r
}

; CHECK-LABEL: pointers_in_floats:
define <2 x ptr addrspace(1)> @pointers_in_floats(<2 x ptr addrspace(1)> %new, float %one, i1 %which) {
  %array = alloca [4 x float], addrspace(5)
  store <2 x ptr addrspace(1)> %new, ptr addrspace(5) %array, align 4
  %index = zext i1 %which to i32
  %at = getelementptr float, ptr addrspace(5) %array, i32 %index
  store float %one, ptr addrspace(5) %at
  %r = load <2 x ptr addrspace(1)>, ptr addrspace(5) %array, align 4
  ret <2 x ptr addrspace(1)> %r
}

; CHECK-LABEL: floats_in_pointers:
define <4 x float> @floats_in_pointers(<4 x float> %new, ptr %one, i1 %which) {
  %array = alloca [4 x ptr], addrspace(5)
  store <4 x float> %new, ptr addrspace(5) %array, align 4
  %index = zext i1 %which to i32
  %at = getelementptr ptr, ptr addrspace(5) %array, i32 %index
  store ptr %one, ptr addrspace(5) %at
  %r = load <4 x float>, ptr addrspace(5) %array, align 4
  ret <4 x float> %r
}
