; quadrille-check shift-by-64-bit-amount.ll -mcpu=gfx1200 -mattr=+wavefrontsize32 -O1 -seed=1006016 -runs=12 -steps=20000
; It has to compile. The selector gets a G_SHL with a 64-bit amount.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @main(ptr addrspace(1) inreg noalias align 4 %v10, <2 x i64> %v2) {
entry:
  %v11 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v12 = mul i32 %v11, 1024
  %v13 = getelementptr i8, ptr addrspace(1) %v10, i32 %v12
  %v3 = mul <2 x i64> %v2, splat (i64 2)
  %v14 = getelementptr i8, ptr addrspace(1) %v13, i32 0
  store <2 x i64> %v3, ptr addrspace(1) %v14, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
