; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -seed=61005486 -steps=20000 -verify-machineinstrs -quadrille-verify

; A generated shader. Its loops carry many lane masks, and an atomic may reach one of them. However
; far it is to the last reader of a mask, none takes it as a whole, so helpers keep their bits.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %output, ptr addrspace(4) inreg %set, float %v176.1, float %v134, float %v62, i32 %bits, float %y, float %x, float %scale, i32 %mode) {
entry:
  %left = fcmp olt float %x, %y
  %odd = trunc i32 %mode to i1
  br label %v2
v2:
  %v6 = phi float [ %scale, %entry ], [ %v60, %v44 ]
  %v11 = phi i1 [ %left, %entry ], [ %v102, %v44 ]
  %v12 = phi i1 [ %odd, %entry ], [ %v53, %v44 ]
  %v15 = xor i1 %v12, true
  br i1 %v15, label %v18, label %v19
v18:
  br label %v20
v19:
  br label %v20
v20:
  br i1 %v11, label %v35, label %v3
v35:
  %v40 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %bits, <4 x i32> %output, i32 %bits, i32 0, i32 0)
  br label %v43
v43:
  %v43.count = phi i32 [ 0, %v35 ], [ %v43.next, %v89 ]
  %v53 = phi i1 [ %v15, %v35 ], [ %v92, %v89 ]
  %v60 = call float @llvm.amdgcn.image.sample.2d.f32.f32.v8i32.v4i32(i32 1, float %v6, float %y, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %v83 = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 4, i32 %v40, <8 x i32> %image, i32 0, i32 0)
  %v90.1 = icmp ult i32 %v43.count, 2
  br i1 %v90.1, label %v89, label %v44
v89:
  %v92 = select i1 %v53, i1 %v11, i1 false
  %v96 = fcmp olt float %v62, %v83
  %v43.next = add i32 %v43.count, 1
  br i1 %v11, label %v43, label %v44
v44:
  %v102 = phi i1 [ %v96, %v89 ], [ %v53, %v43 ]
  br label %v2
v3:
  %v158 = call float @llvm.amdgcn.image.sample.1d.f32.f32.v8i32.v4i32(i32 1, float %v6, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %v158, float %v158, float %v134, float %v176.1, i1 true, i1 true)
  ret void
}
