; RUN: not %gisel -mcpu=gfx1100 -quadrille-disable-rule=scalar-half-load %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs -O0
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+real-true16 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s

; FAULT: cannot select: {{.*}} G_LOAD
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: aligned:
; CHECK: s_load_b32
define <2 x i8> @aligned(ptr addrspace(4) inreg align 4 %p) {
  %v = load <2 x i8>, ptr addrspace(4) %p, align 4
  %r = shufflevector <2 x i8> %v, <2 x i8> <i8 1, i8 2>, <2 x i32> <i32 3, i32 1>
  ret <2 x i8> %r
}

; CHECK-LABEL: unaligned:
; CHECK-NOT: s_load
define <2 x i8> @unaligned(ptr addrspace(4) inreg %p) {
  %r = load <2 x i8>, ptr addrspace(4) %p, align 2
  ret <2 x i8> %r
}
