; RUN: %if llvm-22 %{ %gisel -mcpu=gfx1030 -quadrille-disable-rule=or-with-ones < %s | FileCheck %s --check-prefix=FAULT %}
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; The last element is ored with all ones, which only si-fold-operands sees.
target triple = "amdgcn-amd-amdpal"

; FAULT-LABEL: main:
; FAULT: s_lshr_b32 s0, s0, 16
; FAULT-NEXT: s_and_b32 s0, s0, 0xffff
; FAULT-NEXT: ; return

; CHECK-LABEL: main:
; CHECK: s_mov_b32 s0, 0xffff
define amdgpu_ps i32 @main(i32 inreg %word) {
  %pair = bitcast i32 %word to <2 x i16>
  %high = extractelement <2 x i16> %pair, i32 1
  %three = insertelement <3 x i16> zeroinitializer, i16 %high, i32 2
  %set = or <3 x i16> %three, <i16 31, i16 256, i16 -1>
  %last = extractelement <3 x i16> %set, i32 2
  %result = zext i16 %last to i32
  ret i32 %result
}

; CHECK-LABEL: per_lane:
; CHECK: {{v_mov_b32_e32 v0, 0xffff|v_cvt_u32_u16_e32 v0, -1}}
define amdgpu_ps float @per_lane(i32 %word) {
  %pair = bitcast i32 %word to <2 x i16>
  %high = extractelement <2 x i16> %pair, i32 1
  %three = insertelement <3 x i16> zeroinitializer, i16 %high, i32 2
  %set = or <3 x i16> %three, <i16 31, i16 256, i16 -1>
  %last = extractelement <3 x i16> %set, i32 2
  %wide = zext i16 %last to i32
  %result = bitcast i32 %wide to float
  ret float %result
}
