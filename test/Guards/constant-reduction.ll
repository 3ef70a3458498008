; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=constant-reduction | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; Each lane that is on adds the constant once more.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; CHECK-LABEL: add_i32:
; CHECK: s_bcnt1
; CHECK-LABEL: add_i64:
define amdgpu_cs void @add_i32(ptr addrspace(1) inreg %out) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 5, i32 0)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @add_i64(ptr addrspace(1) inreg %out) {
  %r = call i64 @llvm.amdgcn.wave.reduce.add(i64 -4294967299, i32 0)
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @sub_i32(ptr addrspace(1) inreg %out) {
  %r = call i32 @llvm.amdgcn.wave.reduce.sub(i32 5, i32 0)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @sub_i64(ptr addrspace(1) inreg %out) {
  %r = call i64 @llvm.amdgcn.wave.reduce.sub(i64 -4294967299, i32 0)
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @xor_i32(ptr addrspace(1) inreg %out) {
  %r = call i32 @llvm.amdgcn.wave.reduce.xor(i32 5, i32 0)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @xor_i64(ptr addrspace(1) inreg %out) {
  %r = call i64 @llvm.amdgcn.wave.reduce.xor(i64 -4294967299, i32 0)
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @fadd_float(ptr addrspace(1) inreg %out) {
  %r = call float @llvm.amdgcn.wave.reduce.fadd(float 2.0, i32 0)
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @fsub_float(ptr addrspace(1) inreg %out) {
  %r = call float @llvm.amdgcn.wave.reduce.fsub(float 2.0, i32 0)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: umax_i32:
; CHECK-NOT: exec
; CHECK: v_mov_b32_e32 v{{[0-9]+}}, 5
define amdgpu_cs void @umax_i32(ptr addrspace(1) inreg %out) {
  %r = call i32 @llvm.amdgcn.wave.reduce.umax(i32 5, i32 0)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
