; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=resized-pointer | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs

; FAULT: @low_dword: wrong
target triple = "amdgcn-amd-amdhsa"

define ptr addrspace(1) @low_dword(ptr addrspace(1) %p) {
  %low = ptrtoint ptr addrspace(1) %p to i32
  %r = inttoptr i32 %low to ptr addrspace(1)
  ret ptr addrspace(1) %r
}

define i64 @through_lds(i64 %x) {
  %p = inttoptr i64 %x to ptr addrspace(3)
  %r = ptrtoint ptr addrspace(3) %p to i64
  ret i64 %r
}

define <2 x ptr> @pair(<2 x ptr> %p) {
  %low = ptrtoint <2 x ptr> %p to <2 x i16>
  %r = inttoptr <2 x i16> %low to <2 x ptr>
  ret <2 x ptr> %r
}
