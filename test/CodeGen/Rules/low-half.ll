; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The halves of a 64-bit XOR go on to an XOR of 32 bits.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_xor3_b32
define i32 @f(i64 %a, i64 %b, i32 %c, ptr addrspace(5) %out) {
  %wide = xor i64 %a, %b
  %down = lshr i64 %wide, 32
  %high = trunc i64 %down to i32
  store i32 %high, ptr addrspace(5) %out
  %low = trunc i64 %wide to i32
  %r = xor i32 %low, %c
  ret i32 %r
}
