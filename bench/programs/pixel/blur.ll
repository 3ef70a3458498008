; A blur of five taps along a direction.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %constants, float %u, float %v) {
  %du = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 16, i32 0)
  %dv = call float @llvm.amdgcn.s.buffer.load(<4 x i32> %constants, i32 20, i32 0)
  %middle = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum0 = fmul <4 x float> %middle, splat (float 0.375)
  %u1 = call float @llvm.fmuladd(float %du, float -2.0, float %u)
  %v1 = call float @llvm.fmuladd(float %dv, float -2.0, float %v)
  %tap1 = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %u1, float %v1, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum1 = call <4 x float> @llvm.fmuladd(<4 x float> %tap1, <4 x float> splat (float 0.0625), <4 x float> %sum0)
  %u2 = call float @llvm.fmuladd(float %du, float -1.0, float %u)
  %v2 = call float @llvm.fmuladd(float %dv, float -1.0, float %v)
  %tap2 = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %u2, float %v2, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum2 = call <4 x float> @llvm.fmuladd(<4 x float> %tap2, <4 x float> splat (float 0.25), <4 x float> %sum1)
  %u3 = call float @llvm.fmuladd(float %du, float 1.0, float %u)
  %v3 = call float @llvm.fmuladd(float %dv, float 1.0, float %v)
  %tap3 = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %u3, float %v3, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum3 = call <4 x float> @llvm.fmuladd(<4 x float> %tap3, <4 x float> splat (float 0.25), <4 x float> %sum2)
  %u4 = call float @llvm.fmuladd(float %du, float 2.0, float %u)
  %v4 = call float @llvm.fmuladd(float %dv, float 2.0, float %v)
  %tap4 = call <4 x float> @llvm.amdgcn.image.sample.2d(i32 15, float %u4, float %v4, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %sum4 = call <4 x float> @llvm.fmuladd(<4 x float> %tap4, <4 x float> splat (float 0.0625), <4 x float> %sum3)
  ret <4 x float> %sum4
}
