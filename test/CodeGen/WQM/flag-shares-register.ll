; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O3 -verify-machineinstrs -quadrille-verify
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs

; Helpers need %less, although a later round compares the result of an atomic. The mask shares its
; register with %large, which a uniform branch reads as a whole.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %buffer, float inreg %scale, ptr addrspace(1) inreg %out, float %u, float %v, i32 %pixel, i32 %limit) {
entry:
  %offset = shl i32 %pixel, 2
  %large = fcmp ogt float %scale, 0.5
  br label %loop
loop:
  %color = phi float [ %v, %entry ], [ %next, %latch ]
  %count = phi i32 [ %limit, %entry ], [ %counted, %latch ]
  %samples = phi i1 [ %large, %entry ], [ false, %latch ]
  %first = phi i1 [ true, %entry ], [ false, %latch ]
  %carried = phi i1 [ %large, %entry ], [ %flag, %latch ]
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %offset
  store float %color, ptr addrspace(1) %at
  br i1 %first, label %compare, label %decide
compare:
  %less = icmp slt i32 %count, %limit
  br label %decide
decide:
  %flag = phi i1 [ %carried, %loop ], [ %less, %compare ]
  br i1 %first, label %body, label %done
body:
  br i1 %flag, label %add, label %join
add:
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 0, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  br label %join
join:
  %x = phi float [ %u, %body ], [ %v, %add ]
  %counted = phi i32 [ %count, %body ], [ %old, %add ]
  br i1 %samples, label %sample, label %latch
sample:
  %texel = call float @llvm.amdgcn.image.sample.1d(i32 1, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  br label %latch
latch:
  %next = phi float [ %v, %join ], [ %texel, %sample ]
  br label %loop
done:
  ret void
}
