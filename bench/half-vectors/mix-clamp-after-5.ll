target triple = "amdgcn-amd-amdhsa"

define <5 x half> @mix_clamp_after(<5 x half> %a, <5 x half> %b, <5 x half> %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %a.f = fpext <5 x half> %a to <5 x float>
  %b.f = fpext <5 x half> %b to <5 x float>
  %c.f = fpext <5 x half> %c to <5 x float>
  %mad = call <5 x float> @llvm.fmuladd(<5 x float> %a.f, <5 x float> %b.f, <5 x float> %c.f)
  %half = fptrunc <5 x float> %mad to <5 x half>
  %low = call <5 x half> @llvm.maxnum(<5 x half> %half, <5 x half> zeroinitializer)
  %r = call <5 x half> @llvm.minnum(<5 x half> %low, <5 x half> splat (half 1.0))
  ret <5 x half> %r
}
