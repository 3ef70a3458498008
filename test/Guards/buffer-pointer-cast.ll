; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx942 -O1 -quadrille-disable-rule=buffer-pointer-cast -stop-after=amdgpu-lower-buffer-fat-pointers < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx942 -O1 -stop-after=amdgpu-lower-buffer-fat-pointers < %s | FileCheck %s

; Offsets of zero become casts.
target triple = "amdgcn-amd-amdhsa"

; FAULT: bitcast { ptr addrspace(8), i32 }
; CHECK-NOT: = bitcast
define void @offsets(ptr addrspace(8) inreg %buffer) {
  %base = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %row = getelementptr i8, ptr addrspace(7) %base, i32 0
  %cell = getelementptr i8, ptr addrspace(7) %row, i32 0
  store i8 1, ptr addrspace(7) %cell
  ret void
}

define void @written(ptr addrspace(8) inreg %buffer) {
  %base = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %same = bitcast ptr addrspace(7) %base to ptr addrspace(7)
  store i8 1, ptr addrspace(7) %same
  ret void
}
