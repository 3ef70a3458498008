; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O3 -verify-machineinstrs

; The product with -1 becomes the negation of a uniform pair of floats.
target triple = "amdgcn-amd-amdhsa"

define <3 x bfloat> @f(<3 x bfloat> inreg %x, <3 x bfloat> inreg %y) {
  %r = call <3 x bfloat> @llvm.fmuladd(<3 x bfloat> %x, <3 x bfloat> <bfloat 0xR3F80, bfloat 0xR0001, bfloat 0xRBF80>, <3 x bfloat> %y)
  ret <3 x bfloat> %r
}
