; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; Four floats at std140 stride from each of seven buffers. As seven loads of 16
; dwords they would not fit the SGPRs.
; CHECK-NOT: v_writelane
; CHECK: ; return
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @crowded(<4 x i32> inreg %b0, <4 x i32> inreg %b1, <4 x i32> inreg %b2, <4 x i32> inreg %b3, <4 x i32> inreg %b4, <4 x i32> inreg %b5, <4 x i32> inreg %b6, float %s0) {
  %l1 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b0, i32 0, i32 0)
  %s1 = fmul float %s0, %l1
  %l2 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b1, i32 0, i32 0)
  %s2 = fmul float %s1, %l2
  %l3 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b2, i32 0, i32 0)
  %s3 = fmul float %s2, %l3
  %l4 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b3, i32 0, i32 0)
  %s4 = fmul float %s3, %l4
  %l5 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b4, i32 0, i32 0)
  %s5 = fmul float %s4, %l5
  %l6 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b5, i32 0, i32 0)
  %s6 = fmul float %s5, %l6
  %l7 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b6, i32 0, i32 0)
  %s7 = fmul float %s6, %l7
  %c1 = fcmp ogt float %s7, 1.0
  br i1 %c1, label %then1, label %join1

then1:
  %l8 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b0, i32 16, i32 0)
  %s8 = fmul float %s7, %l8
  %l9 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b1, i32 16, i32 0)
  %s9 = fmul float %s8, %l9
  %l10 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b2, i32 16, i32 0)
  %s10 = fmul float %s9, %l10
  %l11 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b3, i32 16, i32 0)
  %s11 = fmul float %s10, %l11
  %l12 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b4, i32 16, i32 0)
  %s12 = fmul float %s11, %l12
  %l13 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b5, i32 16, i32 0)
  %s13 = fmul float %s12, %l13
  %l14 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b6, i32 16, i32 0)
  %s14 = fmul float %s13, %l14
  br label %join1

join1:
  %s15 = phi float [ %s14, %then1 ], [ %s7, %0 ]
  %c2 = fcmp ogt float %s15, 2.0
  br i1 %c2, label %then2, label %join2

then2:
  %l16 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b0, i32 32, i32 0)
  %s16 = fmul float %s15, %l16
  %l17 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b1, i32 32, i32 0)
  %s17 = fmul float %s16, %l17
  %l18 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b2, i32 32, i32 0)
  %s18 = fmul float %s17, %l18
  %l19 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b3, i32 32, i32 0)
  %s19 = fmul float %s18, %l19
  %l20 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b4, i32 32, i32 0)
  %s20 = fmul float %s19, %l20
  %l21 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b5, i32 32, i32 0)
  %s21 = fmul float %s20, %l21
  %l22 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b6, i32 32, i32 0)
  %s22 = fmul float %s21, %l22
  br label %join2

join2:
  %s23 = phi float [ %s22, %then2 ], [ %s15, %join1 ]
  %c3 = fcmp ogt float %s23, 3.0
  br i1 %c3, label %then3, label %join3

then3:
  %l24 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b0, i32 48, i32 0)
  %s24 = fmul float %s23, %l24
  %l25 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b1, i32 48, i32 0)
  %s25 = fmul float %s24, %l25
  %l26 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b2, i32 48, i32 0)
  %s26 = fmul float %s25, %l26
  %l27 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b3, i32 48, i32 0)
  %s27 = fmul float %s26, %l27
  %l28 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b4, i32 48, i32 0)
  %s28 = fmul float %s27, %l28
  %l29 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b5, i32 48, i32 0)
  %s29 = fmul float %s28, %l29
  %l30 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b6, i32 48, i32 0)
  %s30 = fmul float %s29, %l30
  br label %join3

join3:
  %s31 = phi float [ %s30, %then3 ], [ %s23, %join2 ]
  ; These make all of the above safe to read early.
  %l32 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b0, i32 256, i32 0)
  %s32 = fmul float %s31, %l32
  %l33 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b1, i32 256, i32 0)
  %s33 = fmul float %s32, %l33
  %l34 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b2, i32 256, i32 0)
  %s34 = fmul float %s33, %l34
  %l35 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b3, i32 256, i32 0)
  %s35 = fmul float %s34, %l35
  %l36 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b4, i32 256, i32 0)
  %s36 = fmul float %s35, %l36
  %l37 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b5, i32 256, i32 0)
  %s37 = fmul float %s36, %l37
  %l38 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %b6, i32 256, i32 0)
  %s38 = fmul float %s37, %l38
  ret float %s38
}

; One such buffer does fit.
; CHECK-LABEL: roomy:
; CHECK: s_buffer_load_dwordx16
define amdgpu_ps float @roomy(<4 x i32> inreg %buffer) {
  %a = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 0)
  %b = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 16, i32 0)
  %c = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 32, i32 0)
  %d = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 60, i32 0)
  %ab = fmul float %a, %b
  %cd = fmul float %c, %d
  %sum = fadd float %ab, %cd
  ret float %sum
}
