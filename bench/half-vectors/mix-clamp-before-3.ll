target triple = "amdgcn-amd-amdhsa"

define <3 x half> @mix_clamp_before(<3 x half> %a, <3 x half> %b, <3 x half> %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %a.f = fpext <3 x half> %a to <3 x float>
  %b.f = fpext <3 x half> %b to <3 x float>
  %c.f = fpext <3 x half> %c to <3 x float>
  %mad = call <3 x float> @llvm.fmuladd(<3 x float> %a.f, <3 x float> %b.f, <3 x float> %c.f)
  %low = call <3 x float> @llvm.maxnum(<3 x float> %mad, <3 x float> zeroinitializer)
  %clamped = call <3 x float> @llvm.minnum(<3 x float> %low, <3 x float> splat (float 1.0))
  %r = fptrunc <3 x float> %clamped to <3 x half>
  ret <3 x half> %r
}
