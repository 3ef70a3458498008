; DEFINE: %{llc} = %gisel -mcpu=gfx1030 -stop-after=si-opt-vgpr-liverange
; RUN: %{llc} -quadrille-disable-rule=waterfall-inputs < %s | FileCheck %s --check-prefix=FAULT
; RUN: %{llc} < %s | FileCheck %s
; RUN: not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=waterfall-inputs,waterfall-skip | FileCheck %s --check-prefix=VALUE
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=waterfall-skip -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs

; The offset is undefined on the back edge. So anything may take its register, and up to the
; S_AND_SAVEEXEC that is for the lanes that go round again too.
target triple = "amdgcn-amd-amdpal"

; FAULT: [[OFFSET:%[0-9]+]]:vgpr_32 = PHI {{.*}}undef
; FAULT: V_CMP_EQ_U32_e64 {{.*}}killed [[OFFSET]]
; FAULT: S_AND_SAVEEXEC_B32

; CHECK-NOT: PHI {{.*}}undef
; CHECK: V_READFIRSTLANE_B32 [[OFFSET:%[0-9]+]]
; CHECK-NOT: killed [[OFFSET]]
; CHECK: S_CBRANCH_EXECNZ
define amdgpu_ps float @load(<4 x i32> inreg %buffer, i32 %index) {
  %low = and i32 %index, 12
  %r = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 0, i32 %low, i32 0)
  ret float %r
}

; With so few VGPRs, the top of the loop reloads one part of the descriptor over another.
; VALUE: @split: wrong
define amdgpu_ps float @split(ptr addrspace(1) %at, i32 %x, <3 x float> %kept) "amdgpu-num-vgpr"="10" {
  %loaded = load <8 x i32>, ptr addrspace(1) %at
  %image = add <8 x i32> %loaded, splat (i32 1)
  %texel = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 1, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %r = call float @llvm.vector.reduce.fadd(float %texel, <3 x float> %kept)
  ret float %r
}
