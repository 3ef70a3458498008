; RUN: not %gisel -mcpu=gfx1200 -quadrille-disable-rule=wide-shift-amount %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs

; Only the legalizer makes scalar multiplies of this.
; FAULT: cannot select: {{.*}}G_SHL
target triple = "amdgcn-amd-amdhsa"

define <2 x i64> @twice(<2 x i64> %x) {
  %r = mul <2 x i64> %x, splat (i64 2)
  ret <2 x i64> %r
}

define <3 x i16> @narrowed(<2 x i24> %x) {
  %low = and <2 x i24> %x, splat (i24 7)
  %r = bitcast <2 x i24> %low to <3 x i16>
  ret <3 x i16> %r
}
