; RUN: %check-rule -mcpu=gfx1030

; One packed instruction does for two compares and two selects.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_pk_min_f16 v0, v0, v1
define amdgpu_ps <2 x half> @f(<2 x half> %a, <2 x half> %b) {
  %less = fcmp nnan olt <2 x half> %a, %b
  %least = select nsz <2 x i1> %less, <2 x half> %a, <2 x half> %b
  ret <2 x half> %least
}
