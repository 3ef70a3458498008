; RUN: %check-rule -mcpu=gfx900 -stop-after=quadrille-combiner

; Next to its select, each compare can use VCC.
target triple = "amdgcn-amd-amdpal"

; CHECK: [[LESS:%[0-9]+]]:vcc({{[si]}}1) = G_FCMP
; CHECK-NEXT: G_SELECT [[LESS]]
define amdgpu_ps <4 x half> @f(<4 x half> %a, <4 x half> %b) {
  %less = fcmp olt <4 x half> %a, %b
  %r = select <4 x i1> %less, <4 x half> %a, <4 x half> %b
  ret <4 x half> %r
}
