target triple = "amdgcn-amd-amdhsa"

define <3 x half> @mix_clamp_after(<3 x half> %a, <3 x half> %b, <3 x half> %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %a.f = fpext <3 x half> %a to <3 x float>
  %b.f = fpext <3 x half> %b to <3 x float>
  %c.f = fpext <3 x half> %c to <3 x float>
  %mad = call <3 x float> @llvm.fmuladd(<3 x float> %a.f, <3 x float> %b.f, <3 x float> %c.f)
  %half = fptrunc <3 x float> %mad to <3 x half>
  %low = call <3 x half> @llvm.maxnum(<3 x half> %half, <3 x half> zeroinitializer)
  %r = call <3 x half> @llvm.minnum(<3 x half> %low, <3 x half> splat (half 1.0))
  ret <3 x half> %r
}
