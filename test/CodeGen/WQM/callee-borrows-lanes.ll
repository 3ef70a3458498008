; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -callee-selector=quadrille -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -callee-selector=quadrille -verify-machineinstrs

; A callee that is compiled on its own has to enter WQM itself. The lanes that it turns on may be on
; the other side of its caller's branch, and keep %x in the register that takes the result.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx float @square(float %x) noinline convergent memory(none) {
  %square = fmul float %x, %x
  %r = call float @llvm.amdgcn.wqm.f32(float %square)
  ret float %r
}

define amdgpu_ps float @main(float %x) {
entry:
  %big = fcmp ogt float %x, 0.5
  br i1 %big, label %then, label %join
then:
  %square = call amdgpu_gfx float @square(float %x)
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %square, %then ]
  ret float %r
}

; This one also keeps what its call may overwrite, and what it saves for its caller.
define amdgpu_gfx float @relay(float %x) noinline convergent memory(none) {
  %square = call amdgpu_gfx float @square(float %x)
  %r = fadd float %square, %x
  ret float %r
}
