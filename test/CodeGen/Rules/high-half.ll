; RUN: %check-rule -mcpu=gfx1100 -mattr=+real-true16
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+real-true16 -verify-machineinstrs

; Neither reader needs the half in a register of its own.
target triple = "amdgcn-amd-amdhsa"

; CHECK-NOT: v_lshrrev
; CHECK: global_store_d16_hi_b16
; CHECK-NOT: v_lshrrev
define half @f(ptr addrspace(1) %p, <2 x half> %a, i32 %b) {
  %high = extractelement <2 x half> %a, i32 1
  %r = call half @llvm.floor(half %high)
  %shifted = lshr i32 %b, 16
  %stored = trunc i32 %shifted to i16
  store i16 %stored, ptr addrspace(1) %p
  ret half %r
}
