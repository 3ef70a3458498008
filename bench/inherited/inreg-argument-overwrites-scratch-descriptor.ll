; quadrille-check inreg-argument-overwrites-scratch-descriptor.ll -mcpu=gfx900 -O0 -selector=dag -callee-selector=quadrille -seed=927 -runs=4
; SelectionDAG's caller puts the inreg arguments of a C function in s0 to s2, over the scratch
; descriptor, and does not restore it. Its own arguments come in s16 and up.
target triple = "amdgcn-amd-amdhsa"

define { float, <2 x float>, i64 } @callee(i64 inreg %v0, <2 x float> %v1, float inreg %v3) #0 {
entry:
  ret { float, <2 x float>, i64 } poison
}

define { i16, float, <2 x float>, i64, float, <2 x float>, i64, float, <2 x float> } @main(i64 inreg %v9, float inreg %v18, <2 x float> %v16) {
entry:
  %v19 = call { float, <2 x float>, i64 } @callee(i64 inreg %v9, <2 x float> %v16, float inreg %v18)
  ret { i16, float, <2 x float>, i64, float, <2 x float>, i64, float, <2 x float> } poison
}

attributes #0 = { noinline }
