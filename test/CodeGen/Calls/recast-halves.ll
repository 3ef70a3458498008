; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+real-true16 -verify-machineinstrs
target triple = "amdgcn-amd-amdpal"

; One register is split into floats on its way in, and into integers on its way out.
define amdgpu_gfx <2 x i16> @recast(<2 x half> inreg %pair) {
  %bits = bitcast <2 x half> %pair to <2 x i16>
  ret <2 x i16> %bits
}

; The prologue saves the whole register of a strict half.
define amdgpu_gfx half @strict(half inreg %x) {
  %r = call half @llvm.amdgcn.strict.wwm(half %x)
  ret half %r
}

; In which bank this comes back depends on the version of LLVM.
define amdgpu_ps <4 x bfloat> @constants() {
  ret <4 x bfloat> <bfloat 1.0, bfloat 3.0, bfloat 5.0, bfloat 7.0>
}
