; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=sunk-half-load | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define <2 x i16> @low(ptr addrspace(1) %slot, ptr addrspace(1) %other) {
  %pair = load <2 x i16>, ptr addrspace(1) %other
  %old = load i16, ptr addrspace(1) %slot
  store i16 7, ptr addrspace(1) %slot
  %mixed = insertelement <2 x i16> %pair, i16 %old, i32 0
  %r = add <2 x i16> %mixed, %pair
  ret <2 x i16> %r
}

define <2 x i16> @high(ptr addrspace(1) %slot, ptr addrspace(1) %other) {
  %pair = load <2 x i16>, ptr addrspace(1) %other
  %old = load i16, ptr addrspace(1) %slot
  store i16 7, ptr addrspace(1) %slot
  %mixed = insertelement <2 x i16> %pair, i16 %old, i32 1
  %r = add <2 x i16> %mixed, %pair
  ret <2 x i16> %r
}

define <2 x i16> @byte(ptr addrspace(1) %slot, ptr addrspace(1) %other) {
  %pair = load <2 x i16>, ptr addrspace(1) %other
  %byte = load i8, ptr addrspace(1) %slot
  %old = zext i8 %byte to i16
  store i16 7, ptr addrspace(1) %slot
  %mixed = insertelement <2 x i16> %pair, i16 %old, i32 1
  %r = add <2 x i16> %mixed, %pair
  ret <2 x i16> %r
}

define <2 x i16> @signed_byte(ptr addrspace(1) %slot, ptr addrspace(1) %other) {
  %pair = load <2 x i16>, ptr addrspace(1) %other
  %byte = load i8, ptr addrspace(1) %slot
  %old = sext i8 %byte to i16
  store i16 7, ptr addrspace(1) %slot
  %mixed = insertelement <2 x i16> %pair, i16 %old, i32 0
  %r = add <2 x i16> %mixed, %pair
  ret <2 x i16> %r
}

; CHECK-LABEL: once:
; CHECK-NOT: d16
; CHECK: global_load_ushort
; CHECK-NOT: d16
; CHECK: s_setpc_b64
define <2 x i16> @once(ptr addrspace(1) %slot, ptr addrspace(1) %other) {
  %pair = load <2 x i16>, ptr addrspace(1) %other
  %old = load volatile i16, ptr addrspace(1) %slot
  %mixed = insertelement <2 x i16> %pair, i16 %old, i32 0
  %r = add <2 x i16> %mixed, %pair
  ret <2 x i16> %r
}

; CHECK-LABEL: spared:
; CHECK: global_load_short_d16_hi
define <2 x i16> @spared(ptr addrspace(1) %slot, ptr addrspace(1) %other) {
  %pair = load <2 x i16>, ptr addrspace(1) %other
  %old = load i16, ptr addrspace(1) %slot
  %mixed = insertelement <2 x i16> %pair, i16 %old, i32 1
  %r = add <2 x i16> %mixed, %pair
  ret <2 x i16> %r
}
