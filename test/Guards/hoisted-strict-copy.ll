; RUN: not %bin/quadrille-check %s -mcpu=gfx1200 -quadrille-disable-rule=hoisted-strict-copy | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs

; A loop of one round gives %first.
; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @last(i32 inreg %first, i32 %later) {
entry:
  %odd = trunc i32 %first to i1
  br label %loop
loop:
  %value = phi i32 [ %first, %entry ], [ %later, %loop ]
  br i1 %odd, label %loop, label %done
done:
  %wide = zext i32 %value to i64
  %whole = call i64 @llvm.amdgcn.strict.wwm(i64 %wide)
  %low = trunc i64 %whole to i32
  %r = bitcast i32 %low to float
  ret float %r
}
