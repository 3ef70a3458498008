; DEFINE: %{llc} = %gisel -mcpu=gfx1030 -stop-after=si-opt-vgpr-liverange
; RUN: %{llc} -quadrille-disable-rule=waterfall-inputs < %s | FileCheck %s --check-prefix=FAULT
; RUN: %{llc} < %s | FileCheck %s
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs

; The offset is undefined on the back edge. So anything may take its register, and up to the
; S_AND_SAVEEXEC that is for the lanes that go round again too. waterfall-split.ll has a wrong value.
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
