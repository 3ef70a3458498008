; LLVM 23 makes such phis only where it may fall back to SelectionDAG.
; DEFINE: %{llc} = %llc -global-isel -global-isel-abort=2
; RUN: %{llc} -mcpu=gfx1030 -O0 -stop-after=si-lower-control-flow -quadrille-disable-rule=single-input-phi < %s | FileCheck %s --check-prefix=FAULT
; RUN: %{llc} -mcpu=gfx1030 -O0 -stop-after=si-lower-control-flow < %s | FileCheck %s
; RUN: %{llc} -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Every lane is off when a divergent loop ends. The copy for a phi goes there, unless the same
; block reads the value, and would copy nothing.
target triple = "amdgcn-amd-amdpal"

; FAULT: bb.{{[0-9]+}}.exit:
; FAULT: vgpr_32 = COPY
; FAULT: $exec_lo = S_OR_B32_term

; CHECK: bb.{{[0-9]+}}.exit:
; CHECK-NOT: vgpr_32 = COPY
; CHECK: $exec_lo = S_OR_B32
define amdgpu_ps float @last_value(float %x, float %y, i1 %again) {
entry:
  br label %loop
loop:
  %less = fcmp olt float %x, %y
  %product = fmul float %x, %y
  br i1 %again, label %loop, label %exit
exit:
  br label %return
return:
  %result = select i1 %less, float %product, float 0.0
  ret float %result
}
