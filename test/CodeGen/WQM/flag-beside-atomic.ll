; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs -quadrille-verify
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs -quadrille-verify

; The flag may come from an atomic, but in the lanes that compute it, it does
; not. Helpers need it, to be in the branch with the rest of their quad.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @main(<4 x i32> inreg %counters, i32 inreg %start, i32 %mode, i32 %offset, i32 %plain, i32 %x) {
entry:
  %odd = trunc i32 %mode to i1
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counters, i32 %offset, i32 0, i32 0)
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %join ]
  %state = phi i32 [ %start, %entry ], [ %mixed, %join ]
  br i1 %odd, label %join, label %test
test:
  %is.set = icmp ne i32 %state, 0
  br label %join
join:
  %chosen = phi i32 [ %plain, %test ], [ %old, %loop ]
  %flag = phi i1 [ %is.set, %test ], [ %odd, %loop ]
  %mixed = and i32 %chosen, 4
  %next = add i32 %count, 1
  %more = icmp ult i32 %count, 2
  br i1 %more, label %loop, label %after
after:
  br i1 %flag, label %peek, label %done
peek:
  %beside = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %x, i32 245, i32 15, i32 15, i1 true)
  %kept = call i32 @llvm.amdgcn.wqm(i32 %beside)
  br label %done
done:
  %bits = phi i32 [ 0, %after ], [ %kept, %peek ]
  %result = bitcast i32 %bits to float
  ret float %result
}
