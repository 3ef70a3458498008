; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=bit-field-width | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %S/Inputs/wide-fields.ll -mcpu=gfx1030 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @unsigned(i32 inreg %x, i32 inreg %offset, i32 inreg %width) {
  %r = call i32 @llvm.amdgcn.ubfe(i32 %x, i32 %offset, i32 %width)
  ret i32 %r
}

define i32 @signed(i32 inreg %x, i32 inreg %offset, i32 inreg %width) {
  %r = call i32 @llvm.amdgcn.sbfe(i32 %x, i32 %offset, i32 %width)
  ret i32 %r
}

define i32 @constant(i32 inreg %x, i32 inreg %offset) {
  %r = call i32 @llvm.amdgcn.ubfe(i32 %x, i32 %offset, i32 40)
  ret i32 %r
}

; CHECK-LABEL: spared:
; CHECK-NOT: v_and
; CHECK: v_bfe_u32 v0, v0, v1, 31
define i32 @spared(i32 %x, i32 %offset) {
  %r = call i32 @llvm.amdgcn.ubfe(i32 %x, i32 %offset, i32 31)
  ret i32 %r
}
