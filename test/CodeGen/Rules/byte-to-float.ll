; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The conversion picks its byte itself.
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_cvt_f32_ubyte2
define float @f(i32 %a) {
  %down = lshr i32 %a, 16
  %byte = and i32 %down, 255
  %r = uitofp i32 %byte to float
  ret float %r
}
