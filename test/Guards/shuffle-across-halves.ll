; RUN: llvm-extract -func=dword -S %s -o %t.ll
; RUN: not %bin/quadrille-check %t.ll -mcpu=gfx1100 -mattr=+wavefrontsize64 -quadrille-disable-rule=shuffle-across-halves | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1010 -O0 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s

; Lane 8 is in the lower half, although its byte address is 32.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; In wave32 one permute does it.
; CHECK-LABEL: dword:
; CHECK: ds_bpermute_b32
; CHECK-NOT: ds_bpermute_b32
; CHECK: s_endpgm
define amdgpu_cs void @dword(ptr addrspace(1) inreg %out, i32 %pick) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %id
  %own = load float, ptr addrspace(1) %slot
  %lane = and i32 %pick, 63
  %other = call float @llvm.amdgcn.wave.shuffle(float %own, i32 %lane)
  store float %other, ptr addrspace(1) %slot
  ret void
}

define amdgpu_cs void @word(ptr addrspace(1) inreg %out, i32 %pick) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %slot = getelementptr i16, ptr addrspace(1) %out, i32 %id
  %own = load i16, ptr addrspace(1) %slot
  %lane = and i32 %pick, 63
  %other = call i16 @llvm.amdgcn.wave.shuffle(i16 %own, i32 %lane)
  store i16 %other, ptr addrspace(1) %slot
  ret void
}

define amdgpu_cs void @pointer(ptr addrspace(1) inreg %out, i32 %pick) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %slot = getelementptr ptr addrspace(1), ptr addrspace(1) %out, i32 %id
  %own = load ptr addrspace(1), ptr addrspace(1) %slot
  %lane = and i32 %pick, 63
  %other = call ptr addrspace(1) @llvm.amdgcn.wave.shuffle(ptr addrspace(1) %own, i32 %lane)
  store ptr addrspace(1) %other, ptr addrspace(1) %slot
  ret void
}
