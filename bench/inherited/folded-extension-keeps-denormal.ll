; quadrille-check folded-extension-keeps-denormal.ll -mcpu=gfx1030 -mattr=+wavefrontsize32 -O2 -seed=1014664 -runs=12 -steps=20000
; The function takes a denormal input for zero. The constant folder does not.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @main(ptr addrspace(1) inreg noalias align 4 %v5) #0 {
entry:
  %v6 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v7 = mul i32 %v6, 1024
  %v8 = getelementptr i8, ptr addrspace(1) %v5, i32 %v7
  %v2 = call i32 @llvm.smax.i32(i32 0, i32 67108608)
  %v4 = bitcast i32 %v2 to <2 x half>
  %v3 = fpext <2 x half> %v4 to <2 x double>
  %v9 = getelementptr i8, ptr addrspace(1) %v8, i32 0
  store <2 x double> %v3, ptr addrspace(1) %v9, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #1

declare i32 @llvm.smax.i32(i32, i32) #2

attributes #0 = { "denormal-fp-math"="preserve-sign" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
