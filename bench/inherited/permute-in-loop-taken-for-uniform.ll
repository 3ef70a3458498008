; quadrille-check permute-in-loop-taken-for-uniform.ll -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 -seed=2038574 -runs=12 -steps=20000
; A DPP move of a uniform value differs between lanes once some have left the loop.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx { i1, i32, i32, i32 } @main(i32 inreg %v1, i32 inreg %v22, i32 %v2) {
entry:
  br label %v4

v4:
  %v7 = phi i32 [ %v1, %entry ], [ %v24, %v4 ]
  %v6 = phi i32 [ 0, %entry ], [ %v25, %v4 ]
  %v21 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %v22, i32 78, i32 15, i32 15, i1 false)
  %v23 = sub i32 %v21, 2
  %v24 = add i32 %v23, %v7
  %v25 = add i32 %v6, 1
  %v26 = icmp ult i32 %v6, %v2
  br i1 %v26, label %v4, label %v5

v5:
  %v29 = insertvalue { i1, i32, i32, i32 } poison, i32 %v7, 2
  ret { i1, i32, i32, i32 } %v29
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32 immarg, i32 immarg, i32 immarg, i1 immarg) #0

attributes #0 = { convergent nocallback nofree nounwind willreturn memory(none) }
