; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=root-of-reciprocal | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; FAULT: @root_of_reciprocal: wrong
define amdgpu_gfx half @root_of_reciprocal(half %x) {
  %inverse = fdiv contract half 1.0, %x
  %root = call contract half @llvm.sqrt.f16(half %inverse)
  ret half %root
}

; FAULT: @negated: wrong
define amdgpu_gfx half @negated(half %x) {
  %inverse = fdiv contract half -1.0, %x
  %root = call contract half @llvm.sqrt.f16(half %inverse)
  ret half %root
}

; CHECK-LABEL: finite:
; CHECK: v_rsq_f16
define amdgpu_gfx half @finite(half %x) {
  %inverse = fdiv contract ninf half 1.0, %x
  %root = call contract half @llvm.sqrt.f16(half %inverse)
  ret half %root
}

; CHECK-LABEL: reciprocal_of_root:
; CHECK: v_rsq_f16
define amdgpu_gfx half @reciprocal_of_root(half %x) {
  %root = call contract half @llvm.sqrt.f16(half %x)
  %inverse = fdiv contract half 1.0, %root
  ret half %inverse
}
