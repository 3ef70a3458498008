; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -O0 -quadrille-disable-rule=far-whole-wave-spill | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs

; FAULT: returns without giving back
target triple = "amdgcn-amd-amdhsa"

define i32 @large_frame(i32 %x) {
  %array = alloca [9000 x i8], align 4, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %array
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %x, i32 1)
  ret i32 %r
}
