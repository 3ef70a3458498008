; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx900 -O1 -quadrille-disable-rule=constant-index %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs

; The index becomes 3 only after selection.
; FAULT: Reading virtual register without a def
target triple = "amdgcn-amd-amdhsa"

define i32 @pick(<16 x i32> %table) {
  %i = call i32 @llvm.amdgcn.wave.reduce.umin(i32 3, i32 0)
  %r = extractelement <16 x i32> %table, i32 %i
  ret i32 %r
}
