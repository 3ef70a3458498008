; quadrille-check median-of-nan.ll -mcpu=gfx1030 -mattr=+wavefrontsize64 -O1 -seed=2047178 -runs=12 -steps=20000
; Four minimums and maximums become a median, which differs for a NaN.
target triple = "amdgcn-amd-amdpal"

define amdgpu_vs void @main(ptr addrspace(1) inreg noalias align 4 %v16, half %v7, half %v10, half %v6) {
entry:
  %v17 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v18 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v17)
  %v19 = mul i32 %v18, 1024
  %v20 = getelementptr i8, ptr addrspace(1) %v16, i32 %v19
  %v5 = call half @llvm.minnum.f16(half %v6, half %v7)
  %v8 = call half @llvm.maxnum.f16(half %v6, half %v7)
  %v9 = call nnan half @llvm.minnum.f16(half %v8, half %v10)
  %v11 = call half @llvm.maxnum.f16(half %v5, half %v9)
  %v21 = getelementptr i8, ptr addrspace(1) %v20, i32 0
  store half %v11, ptr addrspace(1) %v21, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #0

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #0

declare half @llvm.maxnum.f16(half, half) #1

declare half @llvm.minnum.f16(half, half) #1

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
