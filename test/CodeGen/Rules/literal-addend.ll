; RUN: %check-rule -mcpu=gfx900

; The instruction holds the constant.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_madak_f32 v0, v0, v1, 0x40400000
define amdgpu_ps float @f(float %a, float %b) #0 {
  %product = fmul float %a, %b
  %r = fadd float %product, 3.0
  ret float %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
