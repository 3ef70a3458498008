; RUN: %if llvm-23 %{ not %bin/quadrille-check %s -mcpu=gfx1100 -quadrille-disable-rule=bankless-zero | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1100

; The machine verifier would stop between the stock pass and the guard.
target triple = "amdgcn-amd-amdhsa"

; FAULT: G_CONSTANT i32 0
define i64 @high_halves_cancel(i64 %x) {
  %odd = or i64 %x, 1
  %r = xor i64 %odd, %x
  ret i64 %r
}
