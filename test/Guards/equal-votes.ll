; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=equal-votes | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s --implicit-check-not=Llanes
; RUN: sed 's/^;CLOCK //' %s | %gisel -mcpu=gfx1030 | FileCheck %s --check-prefix=TWICE

; FAULT: @first_lane: wrong
; CHECK: first_lane:
target triple = "amdgcn-amd-amdhsa"

define i32 @first_lane(i32 %x, i1 %taken, i1 %which) {
entry:
  %outer = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  br i1 %taken, label %then, label %end
then:
  %inner = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %either = select i1 %which, i32 %outer, i32 %inner
  br label %end
end:
  %r = phi i32 [ %outer, %entry ], [ %either, %then ]
  ret i32 %r
}

define i64 @wide(i64 %x, i1 %taken, i1 %which) {
entry:
  %outer = call i64 @llvm.amdgcn.readfirstlane(i64 %x)
  br i1 %taken, label %then, label %end
then:
  %inner = call i64 @llvm.amdgcn.readfirstlane(i64 %x)
  %either = or i64 %outer, %inner
  br label %end
end:
  %r = phi i64 [ %outer, %entry ], [ %either, %then ]
  ret i64 %r
}

define i64 @masks(i64 %x, i1 %taken, i1 %which) {
entry:
  %outer = call i64 @llvm.amdgcn.ballot(i1 %which)
  br i1 %taken, label %then, label %end
then:
  %inner = call i64 @llvm.amdgcn.ballot(i1 %which)
  %either = and i64 %inner, %outer
  br label %end
end:
  %r = phi i64 [ %outer, %entry ], [ %either, %then ]
  ret i64 %r
}

; The checker has no clock.
; TWICE-LABEL: clock:
; TWICE: v_cndmask_b32
;CLOCK define i64 @clock(i1 %which) {
;CLOCK   %early = call i64 @llvm.readcyclecounter()
;CLOCK   %late = call i64 @llvm.readcyclecounter()
;CLOCK   %r = select i1 %which, i64 %early, i64 %late
;CLOCK   ret i64 %r
;CLOCK }
