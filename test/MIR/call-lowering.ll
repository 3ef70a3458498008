; The pass works on what an IR pass hands it, so its input is IR.
; RUN: %gisel -mtriple=amdgcn -mcpu=gfx900 -stop-after=quadrille-call-lowering < %s | FileCheck %s

; CHECK: G_BUILD_VECTOR
; CHECK-NOT: FAKE_USE
; CHECK: SI_RETURN implicit $vgpr0, implicit $vgpr1{{$}}
define <4 x bfloat> @same(<4 x bfloat> %v) {
  ret <4 x bfloat> %v
}
