; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -O0 -filetype=obj %s -o %t
target triple = "amdgcn-amd-amdhsa"

; The same conversion, once in each mode.
; CHECK-LABEL: both_ways:
; CHECK: {{s_setreg|s_round_mode}}
; CHECK: v_cvt_f32_f64
; CHECK: {{s_setreg|s_round_mode}}
; CHECK: v_cvt_f32_f64
; CHECK: {{s_setreg|s_round_mode}}
define <2 x float> @both_ways(double %x) strictfp {
  call void @llvm.set.rounding(i32 2) strictfp
  %up = call float @llvm.experimental.constrained.fptrunc(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 3) strictfp
  %down = call float @llvm.experimental.constrained.fptrunc(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.set.rounding(i32 1) strictfp
  %one = insertelement <2 x float> poison, float %up, i32 0
  %r = insertelement <2 x float> %one, float %down, i32 1
  ret <2 x float> %r
}

; It may overflow, so it is neither folded nor dropped.
; CHECK-LABEL: unread:
; CHECK: v_mul_f64
define void @unread() strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double 1.0e300, double 1.0e300, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret void
}

; Toward zero is 3 for both kinds of float. Number 11 is up for floats alone.
; CHECK-LABEL: set_modes:
; CHECK: s_round_mode 0xf
; CHECK: s_round_mode 0x1{{$}}
define void @set_modes() strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  call void @llvm.set.rounding(i32 11) strictfp
  ret void
}

; CHECK-LABEL: get_mode:
; CHECK-DAG: s_getreg_b32 {{.*}}MODE, 0, 4)
; CHECK-DAG: 0xeb24da71
; CHECK-DAG: 0xc96f385
define i32 @get_mode() strictfp {
  %r = call i32 @llvm.get.rounding() strictfp
  ret i32 %r
}

; CHECK-LABEL: fenced:
; CHECK: v_mul_f32
; CHECK: v_add_f32
define float @fenced(float %a, float %b, float %c) {
  %product = fmul fast float %a, %b
  %rounded = call float @llvm.arithmetic.fence(float %product)
  %r = fadd fast float %rounded, %c
  ret float %r
}
