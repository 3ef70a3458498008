; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; ds_permute sends a value to one lane and gives the others 0, even when its inputs are uniform.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: scatter:
; CHECK: ds_permute_b32
; CHECK: {{s_cbranch_execnz|offen}}
define amdgpu_cs float @scatter(<4 x i32> inreg %buffer, i32 inreg %to, i32 inreg %offset) {
  %mine = call i32 @llvm.amdgcn.ds.permute(i32 %to, i32 %offset)
  %value = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 %mine, i32 0)
  ret float %value
}
