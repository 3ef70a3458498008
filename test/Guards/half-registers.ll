; RUN: %if llvm-22 %{ llvm-extract -func=mix %s | %gisel -mcpu=gfx1100 -quadrille-disable-rule=half-registers \
; RUN:   | FileCheck %s --check-prefix=FAULT %}
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -O0 -filetype=obj < %s -o %t.o

; With real 16-bit registers, stock GlobalISel reads the low half in each of these.

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: uniform:
; CHECK: s_lshr_b32 [[HIGH:s[0-9]+]], [[BOTH:s[0-9]+]], 16
; CHECK-DAG: v_ceil_f16_e32 v0.l, [[BOTH]]
; CHECK-DAG: v_ceil_f16_e32 v0.h, [[HIGH]]
define amdgpu_ps <2 x half> @uniform(ptr addrspace(4) inreg %constants) {
  %pair = load <2 x half>, ptr addrspace(4) %constants
  %up = call <2 x half> @llvm.ceil(<2 x half> %pair)
  ret <2 x half> %up
}

; FAULT-COUNT-2: v_fma_mix_f32 v{{[0-9]}}, v0, v{{[0-9]}}, v{{[0-9]}} op_sel_hi:[1,0,0]

; CHECK-LABEL: mix:
; CHECK-DAG: v_fma_mix_f32 v{{[0-9]}}, v{{[0-9]}}, v1, v1 op_sel_hi:[1,0,0]
; CHECK-DAG: v_fma_mix_f32 v{{[0-9]}}, v0, v2, v2 op_sel:[1,0,0] op_sel_hi:[1,0,0]
define amdgpu_ps <2 x float> @mix(<2 x half> %pair, <2 x float> %scale) #0 {
  %wide = fpext <2 x half> %pair to <2 x float>
  %sum = call <2 x float> @llvm.fma(<2 x float> %wide, <2 x float> %scale, <2 x float> %scale)
  ret <2 x float> %sum
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
