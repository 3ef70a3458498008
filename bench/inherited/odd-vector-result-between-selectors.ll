; quadrille-check odd-vector-result-between-selectors.ll -mcpu=gfx1030 -mattr=+wavefrontsize64 -O1 -selector=dag -callee-selector=quadrille -seed=2019554 -runs=12 -steps=20000
; The selectors do not agree on how <2 x i24> is passed. Not traced further.
target triple = "amdgcn-amd-amdhsa"

define { <2 x i8>, i16, <2 x half>, <2 x i24> } @callee(<2 x i24> %v0, <2 x half> %v1, i16 signext %v3, <2 x i8> %v5) #0 {
entry:
  %v10 = insertvalue { <2 x i8>, i16, <2 x half>, <2 x i24> } poison, <2 x i24> %v0, 3
  ret { <2 x i8>, i16, <2 x half>, <2 x i24> } %v10
}

define amdgpu_kernel void @main(ptr addrspace(1) noalias align 4 %v50, i16 %v23, <2 x i32> %v43, <2 x half> %v27, i32 %v8) #1 !reqd_work_group_size !0 {
entry:
  %v2 = call i32 @llvm.amdgcn.workitem.id.x()
  %v3 = mul i32 %v2, 1024
  %v44 = trunc <2 x i32> %v43 to <2 x i24>
  %v51 = getelementptr i8, ptr addrspace(1) %v50, i32 %v3
  %v10 = icmp ne i32 %v8, 1
  br i1 %v10, label %v11, label %v12

v11:
  %v28 = call { <2 x i8>, i16, <2 x half>, <2 x i24> } @callee(<2 x i24> zeroinitializer, <2 x half> %v27, i16 signext %v23, <2 x i8> zeroinitializer)
  %v32 = extractvalue { <2 x i8>, i16, <2 x half>, <2 x i24> } %v28, 3
  br label %v13

v12:
  br label %v13

v13:
  %v49 = phi <2 x i24> [ %v32, %v11 ], [ %v44, %v12 ]
  %v57 = sext <2 x i24> %v49 to <2 x i32>
  %v58 = getelementptr i8, ptr addrspace(1) %v51, i32 20
  store <2 x i32> %v57, ptr addrspace(1) %v58, align 4
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

attributes #0 = { noinline }
attributes #1 = { "amdgpu-flat-work-group-size"="64,64" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 64, i32 1, i32 1}
