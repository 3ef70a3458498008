; DEFINE: %{flags} = -mcpu=gfx1100 -mattr=+real-true16 -verify-machineinstrs
; RUN: not --crash %gisel %{flags} -O0 %s -o /dev/null -quadrille-disable-rule=strict-half 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s %{flags} -O0
; RUN: %bin/quadrille-check %s %{flags} -O2
target triple = "amdgcn-amd-amdhsa"

; FAULT: SCRATCH_STORE_DWORD_SADDR {{.*}}_{{lo|hi}}16
define half @sum_of_pair(half %x) {
  %own = call half @llvm.amdgcn.set.inactive(half %x, half 0.0)
  %other = call half @llvm.amdgcn.update.dpp(half %own, half %own, i32 27, i32 15, i32 15, i1 false)
  %sum = fadd half %own, %other
  %r = call half @llvm.amdgcn.strict.wwm(half %sum)
  ret half %r
}
