; RUN: %llc -global-isel -global-isel-abort=0 -mcpu=gfx900 < %s > %t.ours
; RUN: llc -mcpu=gfx900 < %s > %t.dag
; RUN: diff %t.dag %t.ours

; SelectionDAG gets the calls back when GlobalISel gives up, and a pipeline that
; stops early loses none.

; RUN: %gisel -mcpu=gfx900 -stop-before=irtranslator < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -stop-after=stack-protector < %s | FileCheck %s
; CHECK-NOT: fake.use
; CHECK: %first = call <3 x bfloat> @step(<3 x bfloat> %v)
; CHECK-NOT: fake.use

target triple = "amdgcn-amd-amdhsa"

define <3 x bfloat> @gives_up(<3 x bfloat> %v) {
  %first = call <3 x bfloat> @step(<3 x bfloat> %v)
  callbr void asm "s_nop 0", ""() to label %next []
next:
  %second = tail call <3 x bfloat> @step(<3 x bfloat> %first)
  ret <3 x bfloat> %second
}

declare hidden <3 x bfloat> @step(<3 x bfloat>)
