; RUN: %check-rule -mcpu=gfx1030

; Every lane is written, so the result needs no copy of the old value.
target triple = "amdgcn-amd-amdpal"

; CHECK: %bb.0:
; CHECK-NEXT: v_mov_b32_dpp v0, v0 row_shr:1
define amdgpu_ps float @f(float %x) {
  %next = call float @llvm.amdgcn.update.dpp(float 3.0, float %x, i32 273, i32 15, i32 15, i1 true)
  ret float %next
}
