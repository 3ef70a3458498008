; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O1 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s

; All of the offset of a scalar buffer load counts for its bounds, in the vector unit too.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: far:
; CHECK: buffer_load_dword {{.*}}], 0 offen
define amdgpu_gfx i32 @far(<4 x i32> inreg %buffer, i32 %x) {
  %near = and i32 %x, 252
  %at = add i32 %near, 8192
  %r = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 %at, i32 0)
  ret i32 %r
}

; CHECK-LABEL: own_buffer:
; CHECK-COUNT-2: buffer_load_dwordx4 {{.*}}], 0 offen
define amdgpu_gfx <8 x i32> @own_buffer(<4 x i32> %buffer, i32 inreg %x) {
  %at = and i32 %x, -64
  %r = call <8 x i32> @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 %at, i32 0)
  ret <8 x i32> %r
}
