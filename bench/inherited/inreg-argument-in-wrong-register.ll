; quadrille-check inreg-argument-in-wrong-register.ll -mcpu=gfx1030 -mattr=+wavefrontsize32 -O2 -seed=3362 -steps=20000
; Under the C convention the caller puts the inreg argument in s0, and the callee reads s16.
target triple = "amdgcn-amd-amdhsa"

define { bfloat, i16 } @callee(i16 %v0, bfloat inreg %v2) #0 {
entry:
  %v3 = insertvalue { bfloat, i16 } poison, bfloat %v2, 0
  ret { bfloat, i16 } %v3
}

define amdgpu_kernel void @main(bfloat %v9, ptr addrspace(1) noalias align 4 %v14, i16 %v8) #1 !reqd_work_group_size !0 {
entry:
  %v2 = call i32 @llvm.amdgcn.workitem.id.x()
  %v3 = mul i32 %v2, 1024
  %v15 = getelementptr i8, ptr addrspace(1) %v14, i32 %v3
  %v10 = call { bfloat, i16 } @callee(i16 %v8, bfloat inreg %v9)
  %v11 = extractvalue { bfloat, i16 } %v10, 0
  %v17 = getelementptr i8, ptr addrspace(1) %v15, i32 4
  store bfloat %v11, ptr addrspace(1) %v17, align 4
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

attributes #0 = { noinline }
attributes #1 = { "amdgpu-flat-work-group-size"="32,32" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 32, i32 1, i32 1}
