; A flag that is set to 0 is off. SelectionDAG must not see the IR with its calls hidden.
; RUN: llc -mcpu=gfx1030 %s -o %t.stock
; RUN: %llc -mcpu=gfx1030 -global-isel=0 %s -o %t.off 2>&1 | FileCheck %s
; RUN: cmp %t.stock %t.off
; RUN: %gisel -mcpu=gfx1030 %s -o %t.on
; RUN: %gisel -mcpu=gfx1030 -fast-isel=0 %s -o %t.also
; RUN: cmp %t.on %t.also

; CHECK: Quadrille does nothing without GlobalISel
target triple = "amdgcn-amd-amdhsa"

declare <3 x half> @callee(<3 x half>)

define <3 x half> @caller(<3 x half> %x) {
  %y = call <3 x half> @callee(<3 x half> %x)
  ret <3 x half> %y
}
