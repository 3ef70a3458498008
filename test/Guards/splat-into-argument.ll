; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=splat-into-argument | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
target triple = "amdgcn-amd-amdpal"

; The zero is returned in v0, which brought the low half of %x.
; FAULT: wrong
define amdgpu_gfx float @f(i64 %x, i64 %y, float %unused, ptr addrspace(1) %out) {
  %difference = sub i64 %y, %x
  store i64 %difference, ptr addrspace(1) %out
  %set = insertelement <8 x float> zeroinitializer, float %unused, i32 4
  %zeros = insertelement <8 x float> %set, float 0.0, i32 4
  %halves = bitcast <8 x float> %zeros to <2 x i128>
  %half = extractelement <2 x i128> %halves, i32 0
  %four = bitcast i128 %half to <4 x float>
  %zero = extractelement <4 x float> %four, i32 3
  ret float %zero
}
