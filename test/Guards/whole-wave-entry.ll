; RUN: %if llvm-22 %{ %gisel -mcpu=gfx1200 -quadrille-disable-rule=whole-wave-entry < %s | FileCheck %s --check-prefix=FAULT %}
; RUN: %gisel -mcpu=gfx1100 -O0 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -mattr=+wavefrontsize64 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s

; The store runs in every lane, and there is no VGPR to save. The checker has
; no model of this calling convention.
target triple = "amdgcn-amd-mesa3d"

; FAULT: s_xor_saveexec_b32
; FAULT-NEXT: global_store
; CHECK-LABEL: store_everywhere:
; CHECK: s_{{(or_saveexec_b.. .*|mov_b.. exec.*)}}, -1
; CHECK: global_store
define amdgpu_gfx_whole_wave void @store_everywhere(i1 %active, ptr addrspace(1) %p, i32 %v) {
  store i32 %v, ptr addrspace(1) %p
  ret void
}

; Here the lanes that are off are saved first.
; CHECK-LABEL: saves:
; CHECK: s_xor_saveexec
; CHECK: scratch_store
; CHECK: s_mov_b{{32 exec_lo|64 exec}}, -1
define amdgpu_gfx_whole_wave i32 @saves(i1 %active, i32 %v) {
  %sum = add i32 %v, 1
  ret i32 %sum
}
