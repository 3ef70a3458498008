; RUN: %llc -global-isel -global-isel-abort=2 -mcpu=gfx1030 < %s 2>%t.err | FileCheck %s
; RUN: FileCheck --check-prefix=WARNING %s < %t.err

; A function that GlobalISel gives up on reaches SelectionDAG whole, and the next
; one goes through Quadrille as usual.
target triple = "amdgcn-amd-amdpal"

; WARNING: used fallback path for gives_up
; WARNING-NOT: fallback

; CHECK-LABEL: gives_up:
; CHECK: s_mov_b32 s0, 7
; CHECK: v_add_f32
; CHECK: return to shader part epilog
define amdgpu_ps float @gives_up(float %x) {
  callbr void asm "s_mov_b32 s0, 7", "~{s0}"() to label %next []
next:
  %sum = fadd float %x, %x
  ret float %sum
}

; CHECK-LABEL: next:
; CHECK: image_load v0
define amdgpu_ps float @next(<8 x i32> inreg %img, i32 %x) {
  %texel = call float @llvm.amdgcn.image.load.mip.1d(i32 1, i32 %x, i32 0, <8 x i32> %img, i32 0, i32 0)
  ret float %texel
}
