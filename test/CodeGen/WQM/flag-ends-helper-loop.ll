; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs -quadrille-verify
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs -quadrille-verify

; Helpers need %set. It also feeds the vote that lets them leave the loop, which ignores their bits.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %buffer, i32 inreg %step, float inreg %t, float %u, i32 %offset, float %scale) {
entry:
  %large = fcmp ogt float %scale, 0.5
  br label %loop
loop:
  %word = phi i32 [ %offset, %entry ], [ %new, %latch ]
  %again = phi i1 [ false, %entry ], [ %flag, %latch ]
  br i1 %large, label %add, label %test
add:
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %step, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  br label %latch
test:
  %set = icmp ne i32 %word, 0
  br label %latch
latch:
  %new = phi i32 [ %word, %test ], [ %old, %add ]
  %flag = phi i1 [ %set, %test ], [ %again, %add ]
  br i1 %again, label %loop, label %after
after:
  br i1 %flag, label %sample, label %done
sample:
  %texel = call float @llvm.amdgcn.image.sample.2d(i32 1, float %t, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  br label %done
done:
  %r = phi float [ %scale, %after ], [ %texel, %sample ]
  ret float %r
}
