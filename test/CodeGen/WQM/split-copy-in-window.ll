; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t

; With six VGPRs in use, the greedy allocator splits %x around its hint, between
; two reads that helper lanes do not need. That copy has to keep them.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <6 x float> @to_epilog(<8 x i32> inreg %image, <4 x i32> inreg %sampler, i32 inreg %mode, float %x) {
entry:
  %on = icmp eq i32 %mode, 1
  br i1 %on, label %first, label %done, !prof !0

first:
  %a = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %a.y = extractelement <4 x float> %a, i32 1
  %b = call <4 x float> @llvm.amdgcn.image.sample.lz.2d.v4f32.f32(i32 15, float %x, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %b.y = extractelement <4 x float> %b, i32 1
  %b.z = extractelement <4 x float> %b, i32 2
  %sum = fadd float %a.y, %b.y
  %far = fcmp ogt float %x, 0.5
  br i1 %far, label %second, label %done, !prof !0

second:
  %c = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float 0.0, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %c.x = extractelement <4 x float> %c, i32 0
  br label %done

done:
  %p = phi float [ %x, %entry ], [ 0.0, %first ], [ %c.x, %second ]
  %q = phi float [ %x, %entry ], [ %sum, %first ], [ 0.0, %second ]
  %r = phi float [ %x, %entry ], [ %b.z, %second ], [ %b.z, %first ]
  %square = fmul float %x, %x
  %v1 = insertelement <6 x float> zeroinitializer, float %r, i32 1
  %v3 = insertelement <6 x float> %v1, float %p, i32 3
  %v4 = insertelement <6 x float> %v3, float %q, i32 4
  %v5 = insertelement <6 x float> %v4, float %square, i32 5
  ret <6 x float> %v5
}

!0 = !{!"branch_weights", i32 1, i32 20}
