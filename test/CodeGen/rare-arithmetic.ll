; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: %gisel -mcpu=gfx942 -O0 %s -filetype=obj -o /dev/null
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -function=exponents -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -function=quotient -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -function=saturated -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -function=wide -verify-machineinstrs

target triple = "amdgcn-amd-amdhsa"

define i64 @exponents(float %x, half %y) {
  %of.x = call { float, i16 } @llvm.frexp.f32.i16(float %x)
  %of.y = call { half, i64 } @llvm.frexp.f16.i64(half %y)
  %short = extractvalue { float, i16 } %of.x, 1
  %long = extractvalue { half, i64 } %of.y, 1
  %wide = sext i16 %short to i64
  %r = sub i64 %wide, %long
  ret i64 %r
}

define i24 @quotient(i24 %x, i24 %y) {
  %r = call i24 @llvm.sdiv.fix(i24 %x, i24 %y, i32 5)
  ret i24 %r
}

define <2 x i7> @saturated(<2 x i7> %x, <2 x i7> %y) {
  %r = call <2 x i7> @llvm.sdiv.fix.sat(<2 x i7> %x, <2 x i7> %y, i32 3)
  ret <2 x i7> %r
}

define i60 @wide(i60 %x, i60 %y) {
  %r = call i60 @llvm.udiv.fix.sat(i60 %x, i60 %y, i32 20)
  ret i60 %r
}

; The checker has no model of this.
; CHECK-LABEL: compressed:
; CHECK-DAG: v_mov_b32_e32 v0, 2
; CHECK-DAG: v_mov_b32_e32 v1, 3
; CHECK-DAG: v_mov_b32_e32 v2, 9
define <3 x i32> @compressed() {
  %r = call <3 x i32> @llvm.experimental.vector.compress(<3 x i32> <i32 1, i32 2, i32 3>, <3 x i1> <i1 0, i1 1, i1 1>, <3 x i32> splat (i32 9))
  ret <3 x i32> %r
}

define <4 x i16> @compressed_at_run_time(<4 x i16> %v, <4 x i1> %mask) {
  %r = call <4 x i16> @llvm.experimental.vector.compress(<4 x i16> %v, <4 x i1> %mask, <4 x i16> poison)
  ret <4 x i16> %r
}
