; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A clamp to a byte, as the IR optimizer leaves it.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_med3_i32
define i32 @f(i32 %a) {
  %positive = call i32 @llvm.smax(i32 %a, i32 0)
  %r = call i32 @llvm.umin(i32 %positive, i32 255)
  ret i32 %r
}
