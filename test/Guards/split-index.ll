; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=split-index | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs

; FAULT: @truncated: wrong
target triple = "amdgcn-amd-amdhsa"

define ptr addrspace(1) @truncated(ptr addrspace(1) %p, i8 %x) {
  %wide = zext i8 %x to i32
  %sum = add nuw nsw i32 %wide, 70
  %byte = trunc i32 %sum to i8
  %index = zext i8 %byte to i64
  %r = getelementptr i32, ptr addrspace(1) %p, i64 %index
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @in_bounds(ptr addrspace(1) %p, i8 %x) {
  %sum = add i8 %x, 100
  %index = sext i8 %sum to i64
  %r = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %index
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @least_value(ptr addrspace(1) %p, i8 %x, i8 %y) {
  %lowered = add nsw i8 %y, -128
  %index = sub nsw i8 %x, %lowered
  %r = getelementptr i8, ptr addrspace(1) %p, i8 %index
  ret ptr addrspace(1) %r
}

define ptr addrspace(3) @both_extensions(ptr addrspace(3) %p, i8 %x) {
  %less = sub nuw nsw i8 %x, 7
  %signed = sext i8 %less to i16
  %index = zext i16 %signed to i32
  %r = getelementptr i8, ptr addrspace(3) %p, i32 %index
  ret ptr addrspace(3) %r
}
