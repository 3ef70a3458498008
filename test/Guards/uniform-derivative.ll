; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=uniform-derivative | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
define amdgpu_ps void @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float inreg %at, float %x, float %y) {
entry:
  %stays = fcmp ult float %x, 2.5
  call void @llvm.amdgcn.kill(i1 %stays)
  %texel = call float @llvm.amdgcn.image.sample.1d(i32 2, float %at, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %bright = fcmp uge float %texel, 0.5
  br i1 %bright, label %then, label %join
then:
  br label %join
join:
  %colour = phi float [ %x, %then ], [ %y, %entry ]
  call void @llvm.amdgcn.exp(i32 0, i32 15, float %colour, float %x, float %x, float %x, i1 true, i1 true)
  ret void
}
