; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=float-for-short | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 -quadrille-disable-rule=float-for-short < %s | FileCheck %s --check-prefix=INLINE
; RUN: %gisel -mcpu=gfx1030 < %s | not FileCheck %s --check-prefix=INLINE

; The checker follows the disassembler, and that of LLVM 23 takes the low half of the float.
; INLINE: v_cmp_{{.*}}_i16{{.*}} 4.0
target triple = "amdgcn-amd-amdpal"

; The low half of %four is zero.
; FAULT: @compared: wrong
define amdgpu_gfx <2 x i16> @compared(<2 x i16> inreg %x, <2 x i16> inreg %y, float %sign) {
  %four = call float @llvm.copysign.f32(float 4.0, float %sign)
  %pair = bitcast float %four to <2 x i16>
  %less = icmp slt <2 x i16> %x, %pair
  %r = select <2 x i1> %less, <2 x i16> %x, <2 x i16> %y
  ret <2 x i16> %r
}

; That of 1 / (2 * pi) is not, and is no inline constant either.
define amdgpu_gfx <2 x i16> @inverse_of_two_pi(<2 x i16> inreg %x, <2 x i16> inreg %y, float %sign) {
  %turn = call float @llvm.copysign.f32(float 0x3FC45F3060000000, float %sign)
  %pair = bitcast float %turn to <2 x i16>
  %less = icmp slt <2 x i16> %x, %pair
  %r = select <2 x i1> %less, <2 x i16> %x, <2 x i16> %y
  ret <2 x i16> %r
}
