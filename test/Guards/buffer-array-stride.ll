; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=buffer-array-stride | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s -O0 | FileCheck %s

; A <3 x float> takes 16 bytes in an array, and an i24 takes 4.
target triple = "amdgcn-amd-amdhsa"

; FAULT: wrong
; CHECK-LABEL: second_corner:
; CHECK: buffer_load_dwordx3 {{.*}} offset:16
define <3 x float> @second_corner(ptr addrspace(8) inreg %buffer) {
  %edge = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %both = load [2 x <3 x float>], ptr addrspace(7) %edge
  %second = extractvalue [2 x <3 x float>] %both, 1
  ret <3 x float> %second
}

define void @nested(ptr addrspace(8) inreg %buffer) {
  %to = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  store { i32, [2 x i24] } { i32 1, [2 x i24] [i24 2, i24 3] }, ptr addrspace(7) %to
  ret void
}

; CHECK-LABEL: unpadded:
; CHECK: buffer_load_dwordx4
define [4 x float] @unpadded(ptr addrspace(8) inreg %buffer) {
  %from = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %all = load [4 x float], ptr addrspace(7) %from
  ret [4 x float] %all
}

define amdgpu_gfx i32 @after_pointer(ptr addrspace(1) %at) {
  %pair = load { ptr addrspace(7), i32 }, ptr addrspace(1) %at
  %r = extractvalue { ptr addrspace(7), i32 } %pair, 1
  ret i32 %r
}

define amdgpu_gfx i32 @member_in_slot(i32 %x) {
  %slot = alloca { ptr addrspace(7), i32 }, addrspace(5)
  %pair = insertvalue { ptr addrspace(7), i32 } zeroinitializer, i32 %x, 1
  store volatile { ptr addrspace(7), i32 } %pair, ptr addrspace(5) %slot
  %at = getelementptr { ptr addrspace(7), i32 }, ptr addrspace(5) %slot, i32 0, i32 1
  %r = load volatile i32, ptr addrspace(5) %at
  ret i32 %r
}
