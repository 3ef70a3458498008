; quadrille-check packed-negation-quiets-nan.ll -mcpu=gfx942 -O3 -selector=dag -callee-selector=quadrille -seed=1018697 -runs=12 -steps=20000
; fneg changes only the sign. SelectionDAG makes a packed add of it, which quiets a signaling NaN.
target triple = "amdgcn-amd-amdhsa"

define { <2 x float>, <2 x half>, <4 x i16>, i32 } @callee(i32 %v0, <4 x i16> %v1, <2 x half> %v2, <2 x float> %v4) #0 {
entry:
  %v5 = insertvalue { <2 x float>, <2 x half>, <4 x i16>, i32 } poison, <2 x float> %v4, 0
  ret { <2 x float>, <2 x half>, <4 x i16>, i32 } %v5
}

define amdgpu_kernel void @main(ptr addrspace(1) noalias align 4 %v1, ptr addrspace(1) noalias align 4 %v21, <2 x half> %v12, <4 x i16> %v10, i32 %v6) #1 !reqd_work_group_size !0 {
entry:
  %v2 = call i32 @llvm.amdgcn.workitem.id.x()
  %v3 = mul i32 %v2, 1024
  %v4 = getelementptr i8, ptr addrspace(1) %v1, i32 %v3
  %v13 = getelementptr i8, ptr addrspace(1) %v4, i32 20
  %v14 = load <2 x float>, ptr addrspace(1) %v13, align 4
  %v22 = getelementptr i8, ptr addrspace(1) %v21, i32 %v3
  %v15 = fneg <2 x float> %v14
  %v16 = call { <2 x float>, <2 x half>, <4 x i16>, i32 } @callee(i32 %v6, <4 x i16> %v10, <2 x half> %v12, <2 x float> %v15)
  %v17 = extractvalue { <2 x float>, <2 x half>, <4 x i16>, i32 } %v16, 0
  %v23 = getelementptr i8, ptr addrspace(1) %v22, i32 0
  store <2 x float> %v17, ptr addrspace(1) %v23, align 4
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

attributes #0 = { noinline }
attributes #1 = { "amdgpu-flat-work-group-size"="64,64" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 64, i32 1, i32 1}
