; RUN: %gisel -mcpu=gfx1200 -quadrille-disable-rule=double-minimumnum -stop-after=instruction-select < %s | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s

; GFX12 cannot encode the instruction that the selector picks.
target triple = "amdgcn-amd-amdpal"

; FAULT: V_MAX_F64_e64
; CHECK: v_max_num_f64
; CHECK: v_min_num_f64
define amdgpu_ps <2 x float> @between(double %x, double %low, double %high) {
  %max = call double @llvm.maximumnum.f64(double %x, double %low)
  %min = call double @llvm.minimumnum.f64(double %max, double %high)
  %r = bitcast double %min to <2 x float>
  ret <2 x float> %r
}
