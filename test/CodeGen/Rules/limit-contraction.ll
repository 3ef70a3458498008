; RUN: %check-rule -mcpu=gfx1030

; The product stays for its other reader, so fusing it would save nothing.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_mul_f32
; CHECK-NOT: v_fma
; CHECK: v_add_f32
define amdgpu_ps <2 x float> @f(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %sum = fadd contract float %product, %c
  %one = insertelement <2 x float> poison, float %product, i32 0
  %both = insertelement <2 x float> %one, float %sum, i32 1
  ret <2 x float> %both
}
