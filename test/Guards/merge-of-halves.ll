; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1100 -quadrille-disable-rule=merge-of-halves < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FAULT %}
; RUN: %if llvm-23 %{ not %gisel -mcpu=gfx1200 -quadrille-disable-rule=merge-of-halves -o /dev/null \
; RUN:   < %S/../CodeGen/Legalizer/rare-operations.ll 2>&1 | grep 'cannot select.*G_MERGE_VALUES' %}
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -filetype=obj < %s -o %t

; The legalizer builds the integer from the halves of the vector.
target triple = "amdgcn-amd-amdpal"

; FAULT: After AMDGPUPostLegalizerCombiner
; FAULT: Bad machine code: Copy Instruction is illegal with mismatching types

; CHECK: v_add_co_u32 v{{[0-9]+}}, {{.*}}v2, 1
; CHECK: global_store_b32
define amdgpu_ps void @as_integer(ptr addrspace(1) %out, <3 x i16> %halves) {
  %bits = bitcast <3 x i16> %halves to i48
  %next = add i48 %bits, 1
  store i48 %next, ptr addrspace(1) %out
  ret void
}
