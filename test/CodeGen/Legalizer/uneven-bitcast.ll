; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O0 -verify-machineinstrs
target triple = "amdgcn-amd-amdhsa"

; The middle element is split between two.
define <2 x i24> @fewer(<3 x i16> %x) {
  %r = bitcast <3 x i16> %x to <2 x i24>
  ret <2 x i24> %r
}

define <3 x half> @more(<2 x i24> %x) {
  %r = bitcast <2 x i24> %x to <3 x half>
  ret <3 x half> %r
}
