; RUN: %check-rule -mcpu=gfx1030 -stop-after=quadrille-image-legalizer

; The texel goes into a vector that is read, but only its other element is.
target triple = "amdgcn-amd-amdpal"

; CHECK: body:
; CHECK-NOT: image.sample
; CHECK: SI_RETURN_TO_EPILOG
define amdgpu_ps float @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, <2 x float> %other, i32 inreg %mode) {
entry:
  %plain = icmp eq i32 %mode, 0
  br i1 %plain, label %end, label %read
read:
  %texel = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %both = insertelement <2 x float> <float 1.0, float poison>, float %texel, i32 1
  br label %end
end:
  %pair = phi <2 x float> [ %other, %entry ], [ %both, %read ]
  %first = extractelement <2 x float> %pair, i32 0
  ret float %first
}
