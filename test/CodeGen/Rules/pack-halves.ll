; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; One instruction in place of a mask and a shift with an OR.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_perm_b32
define <2 x i16> @f(i16 %a, i16 %b) {
  %low = insertelement <2 x i16> poison, i16 %b, i32 0
  %r = insertelement <2 x i16> %low, i16 %a, i32 1
  ret <2 x i16> %r
}
