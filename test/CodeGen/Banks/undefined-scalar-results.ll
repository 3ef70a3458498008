; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; A shader that returns registers to its next part leaves most scalar ones undefined, at no cost.
target triple = "amdgcn--"

; CHECK-NOT: v_readfirstlane
define amdgpu_ps <{ i32, i32, i32, float }> @main(i32 inreg %a, i32 inreg %b, i32 inreg %reference, float %colour) {
  %some = insertvalue <{ i32, i32, i32, float }> undef, i32 %reference, 2
  %all = insertvalue <{ i32, i32, i32, float }> %some, float %colour, 3
  ret <{ i32, i32, i32, float }> %all
}
