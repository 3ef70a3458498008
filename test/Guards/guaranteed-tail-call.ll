; RUN: not --crash %gisel -mcpu=gfx1030 -tailcallopt -quadrille-disable-rule=guaranteed-tail-call %s -o %t
; RUN: not %gisel -mcpu=gfx1030 -tailcallopt %s -o %t 2>&1 | FileCheck %s --check-prefix=ERROR --implicit-check-not=error
; RUN: %gisel -mcpu=gfx1030 %s -filetype=obj -o %t

; ERROR: error: {{.*}} cannot guarantee the tail call to 'many'
target triple = "amdgcn-amd-amdhsa"

declare fastcc i32 @many([40 x i32])

define fastcc i32 @forward() {
  %r = tail call fastcc i32 @many([40 x i32] zeroinitializer)
  ret i32 %r
}

define fastcc i32 @not_last() {
  %r = tail call fastcc i32 @many([40 x i32] zeroinitializer)
  %s = add i32 %r, 1
  ret i32 %s
}
