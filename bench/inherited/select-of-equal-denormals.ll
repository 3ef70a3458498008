; quadrille-check select-of-equal-denormals.ll -mcpu=gfx1030 -mattr=+wavefrontsize32 -O3 -seed=1002641 -runs=12 -steps=20000
; With denormals flushed, two different ones compare equal. The select is folded to one operand all
; the same.
target triple = "amdgcn-amd-amdhsa"

define { float, <2 x double> } @main(float inreg %v1, float inreg %v2) #0 {
entry:
  %v0 = fcmp une float %v1, %v2
  %v3 = select ninf nsz arcp i1 %v0, float %v2, float %v1
  %v8 = insertvalue { float, <2 x double> } poison, float %v3, 0
  ret { float, <2 x double> } %v8
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
