; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=output-modifier | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s --implicit-check-not=mul:2

; FAULT: @low_half: wrong
; FAULT: @clamped: wrong
target triple = "amdgcn-amd-amdhsa"

define half @low_half(float %x, float %y) #0 {
  %sum = fadd nsz float %x, %y
  %halves = bitcast float %sum to <2 x half>
  %low = extractelement <2 x half> %halves, i32 0
  %r = fmul nsz half %low, 2.0
  ret half %r
}

define float @integer(float %x) #0 {
  %whole = fptosi float %x to i32
  %bits = bitcast i32 %whole to float
  %r = fadd nsz float %bits, %bits
  ret float %r
}

define half @packed(float %x, float %y) #0 {
  %pair = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float %y)
  %low = extractelement <2 x half> %pair, i32 0
  %r = fmul nsz half %low, 2.0
  ret half %r
}

define half @clamped(float %x, float %y) {
  %sum = fadd float %x, %y
  %halves = bitcast float %sum to <2 x half>
  %low = extractelement <2 x half> %halves, i32 0
  %above = call nnan half @llvm.maxnum(half %low, half 0.0)
  %r = call nnan half @llvm.minnum(half %above, half 1.0)
  ret half %r
}

; CHECK-LABEL: same_type:
; CHECK: v_add_f32_e64 {{.*}} mul:2
define float @same_type(float %x, float %y) #0 {
  %sum = fadd nsz float %x, %y
  %r = fmul nsz float %sum, 2.0
  ret float %r
}

attributes #0 = { "amdgpu-ieee"="false" "denormal-fp-math"="preserve-sign" "no-signed-zeros-fp-math"="true" }
