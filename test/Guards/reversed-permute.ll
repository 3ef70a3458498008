; RUN: %gisel -mcpu=gfx1030 %s -o - -quadrille-disable-rule=reversed-permute | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s --implicit-check-not='rev_{{.*}}32_dpp'
; RUN: %gisel -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=GFX11 --implicit-check-not='subrev_nc_u32_dpp'
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs

; FAULT: v_subrev_nc_u32_dpp
; FAULT: v_lshlrev_b32_dpp
; CHECK: v_add_nc_u32_dpp
; GFX11: v_lshlrev_b32_dpp
target triple = "amdgcn-amd-amdhsa"

define i32 @subtract(i32 %x, i32 %y) {
  %theirs = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = sub i32 %y, %theirs
  ret i32 %r
}

define i32 @shift(i32 %x, i32 %y) {
  %theirs = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = shl i32 %y, %theirs
  ret i32 %r
}

define i32 @add(i32 %x, i32 %y) {
  %theirs = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = add i32 %y, %theirs
  ret i32 %r
}
