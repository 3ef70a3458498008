; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -seed=70004141 -steps=20000 -verify-machineinstrs -quadrille-verify

; A generated shader. Whether an address comes from the atomic depends on a sample, whose
; coordinate was loaded through that address in an earlier round.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(ptr addrspace(4) inreg %set, float %v204.1, float %v133, i32 %v94, i32 %v54, i32 %bits, float %y, float %x, i32 %mode) #0 {
entry:
  %private = alloca float, align 4, addrspace(5)
  %sampler.at = getelementptr i8, ptr addrspace(4) %set, i32 32
  %buffer.at = getelementptr i8, ptr addrspace(4) %set, i32 48
  %output.at = getelementptr i8, ptr addrspace(4) %set, i32 64
  %global.at = getelementptr i8, ptr addrspace(4) %set, i32 80
  %image = load <8 x i32>, ptr addrspace(4) %set, align 32
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.at, align 16
  %buffer = load <4 x i32>, ptr addrspace(4) %buffer.at, align 16
  %output = load <4 x i32>, ptr addrspace(4) %output.at, align 16
  %global = load ptr addrspace(1), ptr addrspace(4) %global.at, align 8
  %scale = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 68, i32 0)
  %left = fcmp olt float %x, %y
  %odd = trunc i32 %mode to i1
  %large = fcmp ogt float %scale, 5.000000e-01
  store volatile float %x, ptr addrspace(5) %private, align 4
  br label %v4
v4:
  %v4.count = phi i32 [ 0, %entry ], [ %v4.next, %v111 ]
  %v8 = phi float [ %scale, %entry ], [ %v122, %v111 ]
  %v9 = phi float [ %scale, %entry ], [ %v102, %v111 ]
  %v13 = phi i1 [ %left, %entry ], [ %v124, %v111 ]
  %v15 = phi i1 [ %large, %entry ], [ %v116, %v111 ]
  %v17 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %mode, <4 x i32> %output, i32 %bits, i32 0, i32 0)
  %v36.2 = call { <2 x float>, i32 } @llvm.amdgcn.image.sample.1d.sl_v2f32i32s.f32.v8i32.v4i32(i32 3, float %v9, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %v37 = call float @llvm.amdgcn.image.sample.1d.f32.f32.v8i32.v4i32(i32 4, float %v9, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v39 = extractvalue { <2 x float>, i32 } %v36.2, 1
  br i1 %odd, label %v40, label %v41
v40:
  br label %v42
v41:
  br label %v42
v42:
  %v60 = phi i32 [ %v39, %v41 ], [ %v54, %v40 ]
  br i1 %v15, label %v62, label %v23
v62:
  br i1 %odd, label %v66, label %v67
v66:
  br label %v68
v67:
  br label %v68
v68:
  %v98 = and i1 %v15, %v13
  br label %v23
v23:
  %v102 = phi float [ %x, %v68 ], [ %v8, %v42 ]
  %v104 = phi i32 [ %v60, %v68 ], [ %mode, %v42 ]
  %v105 = phi i32 [ %v94, %v68 ], [ %v17, %v42 ]
  %v106 = phi i1 [ %v98, %v68 ], [ %v15, %v42 ]
  %v112.1 = icmp ult i32 %v4.count, 2
  %v112.2 = and i1 %v112.1, %v106
  br i1 %v112.2, label %v111, label %v5
v111:
  %v116 = icmp slt i32 %v60, 3
  %v118 = load volatile float, ptr addrspace(5) %private, align 4
  %v121.1 = getelementptr i8, ptr addrspace(1) %global, i32 %v105
  %v122 = load float, ptr addrspace(1) %v121.1, align 4
  %v124 = icmp slt i32 %v104, %mode
  %v4.next = add i32 %v4.count, 1
  br label %v4
v5:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %v133, float %v133, float %v37, float %v204.1, i1 true, i1 true)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="41" "amdgpu-num-vgpr"="15" }
