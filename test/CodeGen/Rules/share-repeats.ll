; RUN: %check-rule -mcpu=gfx1030 -stop-after=localizer

; The two become alike only in the IRTranslator.
target triple = "amdgcn-amd-amdpal"

; CHECK: G_FMA
; CHECK-NOT: G_FMA
define amdgpu_ps float @f(float inreg %a, float inreg %b, float inreg %c) {
  %x = call float @llvm.fma(float %a, float %b, float %c)
  %y = call float @llvm.fmuladd(float %a, float %b, float %c)
  %r = fmul float %x, %y
  ret float %r
}
