; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx950 -quadrille-disable-rule=shared-logic | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx950 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx950 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx950 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @dword(i32 %a, i32 %c) {
  %both = and i32 %c, %a
  %only_a = xor i32 %both, %a
  %rest = xor i32 %only_a, -1
  %also_c = and i32 %rest, %c
  %r = xor i32 %also_c, %only_a
  ret i32 %r
}

define i16 @half(i16 %a, i16 %c) {
  %both = and i16 %c, %a
  %only_a = xor i16 %both, %a
  %rest = xor i16 %only_a, -1
  %also_c = and i16 %rest, %c
  %r = xor i16 %also_c, %only_a
  ret i16 %r
}

define i64 @wide(i64 %a, i64 %c) {
  %both = and i64 %c, %a
  %only_a = xor i64 %both, %a
  %rest = xor i64 %only_a, -1
  %also_c = and i64 %rest, %c
  %r = xor i64 %also_c, %only_a
  ret i64 %r
}

define i32 @mixed(i32 inreg %a, i32 %c) {
  %both = and i32 %c, %a
  %only_a = xor i32 %both, %a
  %rest = xor i32 %only_a, -1
  %also_c = and i32 %rest, %c
  %r = xor i32 %also_c, %only_a
  ret i32 %r
}

; CHECK-LABEL: spared:
; CHECK-NOT: v_and_b32
; CHECK: v_bitop3_b32
; CHECK-NEXT: s_setpc_b64
define i32 @spared(i32 %a, i32 %b, i32 %c) {
  %x = and i32 %a, %b
  %r = xor i32 %x, %c
  ret i32 %r
}
