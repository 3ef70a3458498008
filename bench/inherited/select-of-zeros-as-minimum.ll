; quadrille-check select-of-zeros-as-minimum.ll -mcpu=gfx1200 -mattr=+wavefrontsize64 -O0 -seed=2004020 -runs=12 -steps=20000
; The select has no nsz, yet becomes a minimum that picks the other zero.
target triple = "amdgcn-amd-amdpal"

define amdgpu_vs void @main(ptr addrspace(1) inreg noalias align 4 %v7, <2 x double> %v1) {
entry:
  %v8 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v9 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v8)
  %v10 = mul i32 %v9, 1024
  %v11 = getelementptr i8, ptr addrspace(1) %v7, i32 %v10
  %v5 = fcmp ugt <2 x double> zeroinitializer, %v1
  %v6 = select <2 x i1> %v5, <2 x double> %v1, <2 x double> zeroinitializer
  %v12 = getelementptr i8, ptr addrspace(1) %v11, i32 0
  store <2 x double> %v6, ptr addrspace(1) %v12, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #0

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
