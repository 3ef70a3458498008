; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -O1 -verify-machineinstrs

; A generated function. The flag of %b1 is uniform, and has to last while other lanes take the edge
; from the entry to %b3, on which it is undefined.
target triple = "amdgcn-amd-amdpal"

define amdgpu_gfx i32 @main(i32 inreg %count.out0, i32 inreg %mixed2, i32 inreg %count3, i32 %x, i32 %y, i32 %case0) {
entry:
  %mixed.out0 = select i1 false, i32 %x, i32 7
  switch i32 %case0, label %b1 [
    i32 0, label %b3
    i32 2, label %b1
  ]
b1:
  %sum1 = add i32 %mixed.out0, %count.out0
  %bits1 = and i32 %sum1, 6
  %flag.out1 = icmp eq i32 %bits1, 0
  br label %b2
b2:
  %flag2 = phi i1 [ %flag.out1, %b1 ], [ false, %b3 ]
  %mixed.out2 = select i1 %flag2, i32 %mixed2, i32 %y
  br label %b3
b3:
  %mixed3 = phi i32 [ %mixed.out0, %entry ], [ %mixed.out2, %b2 ]
  %late3 = icmp ugt i32 %count3, 14
  br i1 %late3, label %b4, label %b2
b4:
  ret i32 %mixed3
}
