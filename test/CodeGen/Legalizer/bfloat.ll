; RUN: %gisel -mcpu=gfx1200 -quadrille-disable=calls < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1100 -O0 -filetype=obj < %s -o %t

; One float instruction is not enough for these: an fma would round twice, a remainder would be
; inexact, and floats may flush the denormals that bfloat keeps.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: fused:
; CHECK: v_add_f64
define amdgpu_gfx bfloat @fused(bfloat %x, bfloat %y, bfloat %z) {
  %r = call bfloat @llvm.fma.bf16(bfloat %x, bfloat %y, bfloat %z)
  ret bfloat %r
}

; CHECK-LABEL: remainder:
; CHECK: v_ldexp_f64
; CHECK: s_setpc_b64
define amdgpu_gfx bfloat @remainder(bfloat %x, bfloat %y) {
  %r = frem bfloat %x, %y
  ret bfloat %r
}

; CHECK-LABEL: accumulate:
; CHECK: v_add_f64
define amdgpu_cs void @accumulate(<4 x i32> inreg %buffer, i32 %offset, <2 x bfloat> %v) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %old = call <2 x bfloat> @llvm.amdgcn.raw.buffer.atomic.fadd.v2bf16(<2 x bfloat> %v, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  ret void
}
