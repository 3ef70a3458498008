target triple = "amdgcn-amd-amdhsa"

define <5 x half> @mix_clamp_before(<5 x half> %a, <5 x half> %b, <5 x half> %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %a.f = fpext <5 x half> %a to <5 x float>
  %b.f = fpext <5 x half> %b to <5 x float>
  %c.f = fpext <5 x half> %c to <5 x float>
  %mad = call <5 x float> @llvm.fmuladd(<5 x float> %a.f, <5 x float> %b.f, <5 x float> %c.f)
  %low = call <5 x float> @llvm.maxnum(<5 x float> %mad, <5 x float> zeroinitializer)
  %clamped = call <5 x float> @llvm.minnum(<5 x float> %low, <5 x float> splat (float 1.0))
  %r = fptrunc <5 x float> %clamped to <5 x half>
  ret <5 x half> %r
}
