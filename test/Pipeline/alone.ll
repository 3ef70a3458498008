; Each library, with no other, gets the passes that its header says it needs. With them it is right
; on code that stock passes would spoil.

; DEFINE: %{others} =
; DEFINE: %{header} =
; DEFINE: %{pass} =
; DEFINE: %{compile} = \
; DEFINE:   %gisel -mcpu=gfx1100 -quadrille-disable=%{others},wqm -debug-pass=Arguments \
; DEFINE:     < %s 2>%t.passes
; DEFINE: %{needs} = \
; DEFINE:   sed -n '/^... %{pass}/,/^[a-z]/p' %root/%{header} | sed -n '/Needs:/,$p' \
; DEFINE:     | grep -o 'quadrille-[a-z-]*' | sed 's/^/NEEDS-DAG: -/' > %t.needs && \
; DEFINE:   FileCheck --check-prefix=NEEDS %t.needs < %t.passes
; DEFINE: %{check} = %{compile} | FileCheck %s && %{needs}

; REDEFINE: %{header} = Legalizer/include/quadrille/Legalizer/Legalizer.h
; REDEFINE: %{pass} = quadrille-image-legalizer:
; REDEFINE: %{others} = calls,legalizer,regbanks,combiner
; RUN: %{check}
; RUN: grep quadrille-merge-guard %t.needs

; REDEFINE: %{pass} = quadrille-legalizer:
; REDEFINE: %{others} = calls,images,regbanks,combiner
; RUN: %{check}

; REDEFINE: %{header} = RegBankSelect/include/quadrille/RegBankSelect/RegBankSelect.h
; REDEFINE: %{pass} = quadrille-regbankselect:
; REDEFINE: %{others} = calls,images,legalizer,combiner
; RUN: %{check}

; REDEFINE: %{header} = CallLowering/include/quadrille/CallLowering/PackedCallLowering.h
; REDEFINE: %{pass} = Passes i16
; REDEFINE: %{others} = images,legalizer,regbanks,combiner
; RUN: %{check}

; REDEFINE: %{header} = Combiner/include/quadrille/Combiner/Combiner.h
; REDEFINE: %{pass} = quadrille-combiner:
; REDEFINE: %{others} = calls,images,legalizer,regbanks
; RUN: %{compile} > /dev/null && %{needs}

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: two_views:
; CHECK-DAG: image_load {{.*}} dim:SQ_RSRC_IMG_2D
; CHECK-DAG: image_load {{.*}} dim:SQ_RSRC_IMG_1D_ARRAY
define amdgpu_ps float @two_views(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %flat = call <4 x float> @llvm.amdgcn.image.load.2d(i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %layered = call <4 x float> @llvm.amdgcn.image.load.1darray(i32 15, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %red = extractelement <4 x float> %flat, i32 0
  %green = extractelement <4 x float> %layered, i32 1
  %r = fsub float %red, %green
  ret float %r
}

; CHECK-LABEL: high_half:
; CHECK: s_lshr_b32 {{.*}}, 16
define amdgpu_ps float @high_half(<3 x half> inreg %v) {
  %y = extractelement <3 x half> %v, i32 1
  %r = fpext half %y to float
  ret float %r
}
