; RUN: not %gisel -mcpu=gfx1030 -O1 -quadrille-disable-rule=median-bounds %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; The rounding of a double has a median with 0, and 0 is also returned.
; FAULT: G_AMDGPU_SMED3 {{.*}}$vgpr
target triple = "amdgcn-amd-amdhsa"

define { i1, half } @narrow(double %x) {
  %half = fptrunc double %x to half
  %r = insertvalue { i1, half } zeroinitializer, half %half, 1
  ret { i1, half } %r
}

; CHECK-LABEL: after_branch:
; CHECK: v_med3_i32
define i32 @after_branch(i32 %x, i32 %y, ptr addrspace(5) %p) {
entry:
  %odd = trunc i32 %y to i1
  br i1 %odd, label %then, label %done
then:
  store volatile i32 1000, ptr addrspace(5) %p
  br label %done
done:
  %low = call i32 @llvm.smax(i32 %x, i32 -1000)
  %r = call i32 @llvm.smin(i32 %low, i32 1000)
  ret i32 %r
}

define { i32, i32 } @bound_is_returned(i32 %x) {
  %high = call i32 @llvm.smax(i32 0, i32 %x)
  %clamped = call i32 @llvm.smin(i32 %high, i32 0)
  %first = insertvalue { i32, i32 } poison, i32 0, 0
  %r = insertvalue { i32, i32 } %first, i32 %clamped, 1
  ret { i32, i32 } %r
}
