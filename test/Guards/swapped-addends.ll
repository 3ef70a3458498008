; RUN: %gisel -mcpu=gfx900 -stop-after=quadrille-clamp-guard %s -o - | FileCheck %s
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -O0 -verify-machineinstrs

; The shift gets a barrier from saturating-shift. Without two more, the combiner would hang.
target triple = "amdgcn-amd-amdhsa"

; CHECK: G_USHLSAT
; CHECK-COUNT-3: G_CONSTANT_FOLD_BARRIER
; CHECK-NEXT: G_UADDO
define <2 x i1> @f(<2 x i16> %x) {
  %shifted = call <2 x i16> @llvm.ushl.sat(<2 x i16> %x, <2 x i16> splat (i16 1))
  %sum = call { <2 x i16>, <2 x i1> } @llvm.uadd.with.overflow(<2 x i16> %shifted, <2 x i16> splat (i16 5))
  %r = extractvalue { <2 x i16>, <2 x i1> } %sum, 1
  ret <2 x i1> %r
}
