; An alpha test, and a second layer where a constant asks for it.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %constants, float %u, float %v) {
entry:
  %cutoff = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 0, i32 0)
  %scale = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 8, i32 0)
  %light = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 28, i32 0)
  %leaf = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %alpha = extractelement <4 x float> %leaf, i32 3
  %green = extractelement <4 x float> %leaf, i32 1
  %stays = fcmp oge float %alpha, %cutoff
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  %plain = fcmp oeq float %scale, 0.0
  br i1 %plain, label %shade, label %detail
detail:
  %du = fmul float %u, %scale
  %dv = fmul float %v, %scale
  %veins = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %du, float %dv, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %vein = extractelement <4 x float> %veins, i32 0
  %veined = fmul float %green, %vein
  br label %shade
shade:
  %base = phi float [ %green, %entry ], [ %veined, %detail ]
  %lit = fmul float %base, %light
  %positive = call float @llvm.maxnum(float %lit, float 0.0)
  %colour = call float @llvm.minnum(float %positive, float 1.0)
  ret float %colour
}
