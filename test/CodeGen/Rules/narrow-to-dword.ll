; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The high half is zero before the shift and after it.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: _b64 v
; CHECK: s_setpc
define i64 @f(i32 %a) {
  %wide = zext i32 %a to i64
  %odd = or i64 %wide, 9
  %r = lshr i64 %odd, 3
  ret i64 %r
}
