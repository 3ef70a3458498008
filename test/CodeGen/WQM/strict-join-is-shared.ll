; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O3 -verify-machineinstrs -quadrille-verify
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -verify-machineinstrs -quadrille-verify
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs -quadrille-verify

; Strict code reads a uniform join, whose register also serves lanes that are off.
target triple = "amdgcn-amd-amdpal"

; Lanes that have left the loop still need %value.
define amdgpu_ps float @leaves_loop(float %start, float %bound) {
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %join ]
  %carried = phi float [ %start, %entry ], [ %value, %join ]
  %again = phi i1 [ false, %entry ], [ true, %join ]
  br i1 %again, label %reset, label %keep
reset:
  br label %join
keep:
  br label %join
join:
  %value = phi float [ %carried, %keep ], [ 0.0, %reset ]
  %strict = call float @llvm.amdgcn.strict.wqm(float %value)
  %next = add i32 %count, 1
  %below = fcmp olt float %value, %bound
  %few = icmp ult i32 %count, 3
  %more = and i1 %few, %below
  br i1 %more, label %loop, label %done
done:
  %r = fadd float %value, %strict
  ret float %r
}

; Lanes that skip the inner branch still need %y.
define amdgpu_ps <2 x float> @skips_branch(i1 inreg %all, i32 %x, i32 %y) {
entry:
  br i1 %all, label %outer, label %done
outer:
  %some = icmp ult i32 %x, %y
  br i1 %some, label %inner, label %join
inner:
  %padded = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 0)
  %sum = add i32 %padded, %y
  %whole = call i32 @llvm.amdgcn.strict.wwm(i32 %sum)
  br label %join
join:
  %either = phi i32 [ %y, %outer ], [ %whole, %inner ]
  br label %done
done:
  %value = phi i32 [ %y, %entry ], [ %either, %join ]
  %wide = zext i32 %value to i64
  %again = call i64 @llvm.amdgcn.strict.wwm(i64 %wide)
  %low = trunc i64 %again to i32
  %one = insertelement <2 x i32> poison, i32 %value, i32 0
  %both = insertelement <2 x i32> %one, i32 %low, i32 1
  %r = bitcast <2 x i32> %both to <2 x float>
  ret <2 x float> %r
}
