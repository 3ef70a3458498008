; RUN: %if llvm-23 %{ %gisel -mcpu=gfx1030 %s -quadrille-disable-rule=late-wide-product -stop-after=instruction-select -o - | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

; FAULT: S_MUL_U64
define amdgpu_kernel void @element(i32 %index, <2 x i64> %pair, ptr addrspace(1) %out) {
  %r = extractelement <2 x i64> %pair, i32 %index
  store i64 %r, ptr addrspace(1) %out
  ret void
}
