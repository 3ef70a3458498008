; Whatever Quadrille is not asked to do comes out byte for byte as without it.

; RUN: llc -mcpu=gfx1030 %root/examples/material.ll -o %t.stock
; RUN: %llc -mcpu=gfx1030 %root/examples/material.ll -o %t.ours
; RUN: cmp %t.stock %t.ours

; RUN: llc -global-isel -mcpu=gfx1030 %root/examples/material.ll -o %t.stock
; RUN: %gisel -mcpu=gfx1030 %root/examples/material.ll -o %t.ours \
; RUN:   -quadrille-disable=calls,images,legalizer,regbanks,combiner,wqm
; RUN: cmp %t.stock %t.ours
; RUN: %gisel -mcpu=gfx1030 %root/examples/material.ll -o %t.ours
; RUN: not cmp %t.stock %t.ours

; RUN: llc -global-isel -mtriple=x86_64 %s -o %t.stock
; RUN: %llc -global-isel -mtriple=x86_64 %s -o %t.ours
; RUN: cmp %t.stock %t.ours

; RUN: not %gisel -quadrille-disable=typo %s 2>&1 | FileCheck %s
; CHECK: Cannot find option named 'typo'

define i32 @sum(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
