; RUN: %check-rule -mcpu=gfx1030

; One load spans the gap.
target triple = "amdgcn-amd-amdpal"

; CHECK: s_buffer_load_dwordx4
; CHECK-NOT: s_buffer_load
define amdgpu_ps float @f(<4 x i32> inreg %constants) {
  %first = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 0, i32 0)
  %last = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 12, i32 0)
  %sum = fadd float %first, %last
  ret float %sum
}
