; DEFINE: %{check} = %bin/quadrille-check %s -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %if llvm-23 %{ not %{check} -mcpu=gfx1030 -quadrille-disable-rule=reduction-across-halves | FileCheck %s --check-prefix=FAULT %}
; RUN: %{check} -mcpu=gfx1030
; RUN: %{check} -mcpu=gfx1100 -O0
; RUN: %{check} -mcpu=gfx1200

; The lower half of the wave is left out.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define i32 @sum(i32 %x) {
  %r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %x, i32 0)
  ret i32 %r
}
