; quadrille-check product-fused-without-contract.ll -mcpu=gfx900 -O3 -seed=1005459 -runs=12 -steps=20000
; The product has to be rounded to half. It is fused into a mix instruction although nothing allows
; contraction.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps { float } @main(half inreg %v12, half inreg %v14, float %v17) #0 {
entry:
  %v11 = fmul half %v12, %v14
  %v15 = fpext half %v11 to float
  %v16 = fsub float %v15, %v17
  %v29 = insertvalue { float } poison, float %v16, 0
  ret { float } %v29
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
