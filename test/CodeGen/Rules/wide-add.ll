; RUN: %check-rule -mcpu=gfx942
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs

; A shift and an add, and a plain add.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_lshl_add_u64 {{.*}}, 3,
; CHECK: v_lshl_add_u64 {{.*}}, 0,
define i64 @f(i64 %a, i64 %b, i64 %c) {
  %scaled = shl i64 %a, 3
  %sum = add i64 %scaled, %b
  %r = add i64 %sum, %c
  ret i64 %r
}
