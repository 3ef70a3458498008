; quadrille-check ballot-in-whole-wave.ll -mcpu=gfx1200 -mattr=+wavefrontsize32 -O1 -seed=1000118 -runs=12 -steps=20000
; The ballot counts the lanes that are on. It reads EXEC inside the strict region, where all are.
target triple = "amdgcn-amd-amdhsa"

define { i64, i64 } @main() {
entry:
  %v5 = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %v6 = call i64 @llvm.amdgcn.set.inactive.i64(i64 %v5, i64 82013172368283072)
  %v8 = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %v6)
  %v10 = insertvalue { i64, i64 } poison, i64 %v8, 1
  ret { i64, i64 } %v10
}

declare i64 @llvm.amdgcn.ballot.i64(i1) #0

declare i64 @llvm.amdgcn.set.inactive.i64(i64, i64) #1

declare i64 @llvm.amdgcn.strict.wwm.i64(i64) #2

attributes #0 = { convergent nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #1 = { convergent nocallback nofree nounwind willreturn memory(none) }
attributes #2 = { convergent nocallback nofree nounwind speculatable willreturn memory(none) }
