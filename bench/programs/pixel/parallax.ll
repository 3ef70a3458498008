; Steps through a height map until the ray is under it.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %constants, float %u, float %v) {
entry:
  %du = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 0, i32 0)
  %dv = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 4, i32 0)
  br label %step
step:
  %x = phi float [ %u, %entry ], [ %nextx, %step ]
  %y = phi float [ %v, %entry ], [ %nexty, %step ]
  %depth = phi float [ 0.0, %entry ], [ %deeper, %step ]
  %texel = call <4 x float> @llvm.amdgcn.image.sample.l.2d(i32 15, float %x, float %y, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %height = extractelement <4 x float> %texel, i32 3
  %nextx = fsub float %x, %du
  %nexty = fsub float %y, %dv
  %deeper = fadd float %depth, 0.0625
  %above = fcmp olt float %depth, %height
  br i1 %above, label %step, label %hit
hit:
  %colour = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %x, float %y, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %colour
}
