; DEFINE: %{legalize} = %gisel -mcpu=gfx1030 -stop-after=quadrille-legalizer < %s
; RUN: %{legalize} | FileCheck %s --check-prefix=FOLDED
; RUN: %{legalize} -O0 | FileCheck %s --check-prefix=KEPT
; RUN: %{legalize} -opt-bisect-limit=0 2>/dev/null | FileCheck %s --check-prefix=KEPT
; RUN: %gisel -mcpu=gfx1100 -O0 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1100 -opt-bisect-limit=0 -filetype=obj < %s -o %t 2>/dev/null

; Without optimization the legalizer still lowers, and folds nothing.
target triple = "amdgcn-amd-amdpal"

; FOLDED-LABEL: name: least
; FOLDED: G_FMINNUM
; KEPT-LABEL: name: least
; KEPT-NOT: G_FMINNUM
; KEPT: G_SELECT
define amdgpu_ps <2 x half> @least(<2 x half> %a, <2 x half> %b) {
  %less = fcmp nnan olt <2 x half> %a, %b
  %least = select nsz <2 x i1> %less, <2 x half> %a, <2 x half> %b
  ret <2 x half> %least
}

; KEPT-LABEL: name: lowered
; KEPT: G_FRINT
define amdgpu_ps float @lowered(float %x) {
  %r = call float @llvm.nearbyint(float %x)
  ret float %r
}
