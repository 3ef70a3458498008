; RUN: not %bin/quadrille-check %s -mcpu=gfx942 -quadrille-disable-rule=negative-index | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx942 < %s | FileCheck %s

; The index register has no sign, so it cannot hold the -1 of element -1 + 2.
target triple = "amdgcn-amd-amdhsa"

; FAULT: read{{.*}}wrong
define i32 @read(<16 x i32> %v, i32 inreg %n) {
  %low = and i32 %n, 1
  %i = sub i32 0, %low
  %index = add i32 %i, 2
  %r = extractelement <16 x i32> %v, i32 %index
  ret i32 %r
}

define <16 x i32> @write(<16 x i32> %v, i32 inreg %n) {
  %low = and i32 %n, 1
  %i = sub i32 0, %low
  %index = add i32 %i, 2
  %r = insertelement <16 x i32> %v, i32 7, i32 %index
  ret <16 x i32> %r
}

; CHECK-LABEL: never_negative:
; CHECK-NOT: s_add
; CHECK: v_mov_b32_e32 v0, v2
define i32 @never_negative(<16 x i32> %v, i32 inreg %n) {
  %i = and i32 %n, 7
  %index = add i32 %i, 2
  %r = extractelement <16 x i32> %v, i32 %index
  ret i32 %r
}
