; quadrille-check wrapping-atomic-on-buffer-pointer.ll -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -seed=1025167 -runs=12 -steps=20000
; It has to compile, and aborts.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx { i8, i8, <2 x i32>, i32, i32 } @main(ptr addrspace(8) inreg %v0, i32 %v25) {
entry:
  %v1 = addrspacecast ptr addrspace(8) %v0 to ptr addrspace(7)
  %v2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v3 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v2)
  %v4 = mul i32 %v3, 32
  %v5 = getelementptr i8, ptr addrspace(7) %v1, i32 %v4
  %v27 = getelementptr i8, ptr addrspace(7) %v5, i32 16
  %v26 = atomicrmw udec_wrap ptr addrspace(7) %v27, i32 %v25 syncscope("wavefront") monotonic, align 4
  ret { i8, i8, <2 x i32>, i32, i32 } poison
}

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #0

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
