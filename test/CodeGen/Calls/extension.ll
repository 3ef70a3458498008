; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; The upper half of a signext or zeroext i16 is arbitrary, but for a register under a C convention.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: unsigned:
; CHECK: {{0xffff|WORD_0|v_bfe_u32|_u32_u16}}
; CHECK: s_setpc_b64
define amdgpu_gfx i32 @unsigned(i16 zeroext %a) {
  %wide = zext i16 %a to i32
  ret i32 %wide
}

; CHECK-LABEL: signed:
; CHECK: {{v_bfe_i32|sext|v_ashrrev_i32|_i32_i16}}
; CHECK: s_setpc_b64
define amdgpu_gfx i32 @signed(i16 signext %a) {
  %wide = sext i16 %a to i32
  ret i32 %wide
}

; CHECK-LABEL: entry:
; CHECK: {{0xffff|WORD_0}}
define amdgpu_ps i32 @entry(i16 inreg zeroext %a) {
  %wide = zext i16 %a to i32
  ret i32 %wide
}

; Stock GlobalISel stores only the short.
; CHECK-LABEL: on_the_stack:
; CHECK: {{0xffff|load_ushort|load_u16}}
; CHECK: s_setpc_b64
define i32 @on_the_stack([32 x i32] %first, i16 zeroext %a) {
  %wide = zext i16 %a to i32
  ret i32 %wide
}

; CHECK-LABEL: trusted:
; CHECK-NOT: v_
; CHECK: s_setpc_b64
define i32 @trusted(i16 zeroext %a) {
  %wide = zext i16 %a to i32
  ret i32 %wide
}
