; quadrille-check maximum-drops-nan.ll -mcpu=gfx942 -O3 -seed=1025155 -runs=12 -steps=20000
; One operand that cannot be a NaN is taken to mean that neither is.
target triple = "amdgcn-amd-amdhsa"

define { i32, float } @main(float %v9, float %v11, float %v7) {
entry:
  %v8 = call nnan ninf float @llvm.maximum.f32(float %v9, float %v7)
  %v10 = call float @llvm.maximum.f32(float %v8, float %v11)
  %v13 = insertvalue { i32, float } poison, float %v10, 1
  ret { i32, float } %v13
}

declare float @llvm.maximum.f32(float, float) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
