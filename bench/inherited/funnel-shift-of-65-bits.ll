; quadrille-check funnel-shift-of-65-bits.ll -mcpu=gfx942 -O2 -seed=1001355 -runs=12 -steps=20000
; It has to compile, and aborts on a library call.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps { float } @main(ptr addrspace(1) inreg noalias align 4 %v19, i128 %v16, i128 %v13) {
entry:
  %v14 = trunc i128 %v13 to i65
  %v17 = trunc i128 %v16 to i65
  %v20 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v21 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v20)
  %v22 = mul i32 %v21, 1024
  %v23 = getelementptr i8, ptr addrspace(1) %v19, i32 %v22
  %v10 = call i65 @llvm.fshl.i65(i65 %v14, i65 %v14, i65 %v17)
  %v18 = sext i65 %v10 to i128
  %v24 = getelementptr i8, ptr addrspace(1) %v23, i32 0
  store i128 %v18, ptr addrspace(1) %v24, align 4
  ret { float } poison
}

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #0

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #0

declare i65 @llvm.fshl.i65(i65, i65, i65) #1

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
