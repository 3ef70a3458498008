; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The mask hides the divergent input of %byte, and leaves a uniform counter that
; each lane has to keep from its own last round.
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %any, i32 %high, i32 %addend) {
entry:
  %limit = and i32 %any, 7
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %round, 1
  %up = shl i32 %high, 8
  %both = or i32 %up, %next
  %byte = and i32 %both, 255
  %done = icmp uge i32 %byte, %limit
  br i1 %done, label %end, label %loop
end:
  %r = add i32 %byte, %addend
  ret i32 %r
}
