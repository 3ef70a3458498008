; RUN: %check-rule -mcpu=gfx900 -stop-after=quadrille-legalizer

; Each pair that is computed on is in one register already.
target triple = "amdgcn-amd-amdpal"

; CHECK-NOT: (<2 x {{[sf]}}16>) = G_BUILD_VECTOR
; CHECK: (<2 x {{[sf]}}16>) = G_FADD
define amdgpu_ps void @f(<3 x half> %a, <3 x half> %b, ptr addrspace(1) %out) {
  %sum = fadd <3 x half> %a, %b
  store <3 x half> %sum, ptr addrspace(1) %out
  ret void
}
