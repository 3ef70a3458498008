; RUN: %gisel -mcpu=gfx1100 -quadrille-verify -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1100 -O0 -quadrille-verify -filetype=obj < %s -o %t

; Wrong: under both selectors si-wqm lowers a 16-bit strict.wwm to a V_MOV_B16_t16_e64 with too few
; operands, and the machine verifier stops. 16-bit subgroup reductions end in this intrinsic.
; Right: a well-formed move of the 16-bit value out of the whole-wave region.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @whole_wave_half(half %x, ptr addrspace(1) %out) {
  %all = call half @llvm.amdgcn.set.inactive.f16(half %x, half 0.0)
  %sum = fadd half %all, %all
  %r = call half @llvm.amdgcn.strict.wwm.f16(half %sum)
  store half %r, ptr addrspace(1) %out
  ret void
}
