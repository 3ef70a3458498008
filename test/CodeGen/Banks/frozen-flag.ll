; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -O0 < %s | FileCheck %s

; The selector would make a lane mask of the frozen boolean, and then read its
; first bit as the flag. That bit is clear whenever the first lane is off.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: frozen:
; CHECK-NOT: v_cmp
; CHECK: v_cndmask_b32
define amdgpu_ps float @frozen(i32 inreg %a, i32 inreg %b, float %x) {
  %first = icmp ult i32 %a, 7
  %second = icmp ne i32 %a, %b
  %frozen = freeze i1 %second
  %both = and i1 %first, %frozen
  %either = xor i1 %both, %second
  %result = select i1 %either, float %x, float 2.0
  ret float %result
}
