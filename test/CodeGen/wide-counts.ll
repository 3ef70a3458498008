; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs

; The target's rules end at 128 bits.
target triple = "amdgcn-amd-amdhsa"

define i256 @leading(i256 %x) {
  %r = call i256 @llvm.ctlz(i256 %x, i1 false)
  ret i256 %r
}

define i160 @trailing(i160 %x) {
  %r = call i160 @llvm.cttz(i160 %x, i1 true)
  ret i160 %r
}

define i512 @ones(i512 %x) {
  %r = call i512 @llvm.ctpop(i512 %x)
  ret i512 %r
}

define <2 x i256> @pair(<2 x i256> %x) {
  %r = call <2 x i256> @llvm.ctlz(<2 x i256> %x, i1 false)
  ret <2 x i256> %r
}
