; RUN: %check-rule -mcpu=gfx900

; Neither half needs a mask or a shift first.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_perm_b32 v0
define amdgpu_ps <2 x half> @f(<2 x half> %a, <2 x half> %b) {
  %less = fcmp olt <2 x half> %a, %b
  %r = select <2 x i1> %less, <2 x half> %a, <2 x half> %b
  ret <2 x half> %r
}
