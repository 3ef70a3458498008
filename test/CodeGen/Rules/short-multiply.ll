; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The product of 64 bits is split after LLVM has looked for short factors.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: {{v_mul_lo_u32|v_mad_u64_u32}}
; CHECK: s_setpc
define i32 @f(i32 %a) {
  %short = and i32 %a, 4095
  %r = urem i32 %short, 77
  ret i32 %r
}
