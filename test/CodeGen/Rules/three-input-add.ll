; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The index of a thread among all groups.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_lshl_add_u32 v0, s{{[0-9]+}}, 6, v0
define i32 @f(i32 inreg %group, i32 %thread) {
  %first = shl i32 %group, 6
  %r = add i32 %first, %thread
  ret i32 %r
}
