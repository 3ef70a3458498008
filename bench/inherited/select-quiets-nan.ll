; quadrille-check select-quiets-nan.ll -mcpu=gfx1200 -mattr=+wavefrontsize64 -O1 -seed=1010959 -runs=12 -steps=20000
; A select hands a signaling NaN on as it is. As a maximum, it makes it quiet.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @main(ptr addrspace(1) noalias align 4 %v18, <3 x half> %v10) #0 !reqd_work_group_size !0 {
entry:
  %v6 = call i32 @llvm.amdgcn.workitem.id.x()
  %v7 = mul i32 %v6, 1024
  %v19 = getelementptr i8, ptr addrspace(1) %v18, i32 %v7
  %v4 = fcmp ole <3 x half> %v10, <half 0xH2E66, half 0xH0000, half 0xH3C00>
  %v11 = select <3 x i1> %v4, <3 x half> <half 0xH2E66, half 0xH0000, half 0xH3C00>, <3 x half> %v10
  %v21 = getelementptr i8, ptr addrspace(1) %v19, i32 8
  store <3 x half> %v11, ptr addrspace(1) %v21, align 4
  ret void
}

declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{i32 64, i32 1, i32 1}
