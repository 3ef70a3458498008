; RUN: %check-rule -mcpu=gfx1030 -enable-misched=0

; The second coordinate moves ahead of the first sample, so that neither reads for helper lanes.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_sin_f32
; CHECK: s_and_b32 exec_lo
; CHECK-COUNT-2: image_sample
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %first = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %square = fmul float %u, %u
  %v = call float @llvm.sin(float %square)
  %second = call float @llvm.amdgcn.image.sample.1d(i32 1, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum = fadd float %first, %second
  ret float %sum
}
