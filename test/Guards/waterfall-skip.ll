; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=waterfall-skip | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O1 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s --implicit-check-not=s_cbranch_execz
target triple = "amdgcn-amd-amdpal"

; Generated shaders, with too few VGPRs for their descriptors.
; FAULT: @loses_a_value: wrong
; CHECK-LABEL: loses_a_value:
define amdgpu_cs float @loses_a_value(<8 x i32> inreg %img, <4 x i32> inreg %buf, ptr addrspace(1) %at, i32 %a0, i32 %a1, i32 %a2, i32 %a3, i32 %a4, i32 %a5) "amdgpu-num-vgpr"="10" {
entry:
  %t1 = uitofp i32 %a0 to float
  %t2 = uitofp i32 %a1 to float
  %t3 = uitofp i32 %a1 to float
  %t4 = uitofp i32 %a4 to float
  %t5 = uitofp i32 %a3 to float
  %t6 = uitofp i32 %a5 to float
  %t7 = insertelement <8 x i32> %img, i32 %a2, i32 5
  %t8 = insertelement <8 x i32> %t7, i32 %a5, i32 2
  %t9 = insertelement <8 x i32> %t8, i32 %a0, i32 6
  %t10 = insertelement <8 x i32> %t9, i32 %a0, i32 3
  %t11 = insertelement <8 x i32> %t10, i32 %a4, i32 4
  %t12 = insertelement <4 x i32> %buf, i32 %a1, i32 2
  %t13 = call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32 15, float %t1, float %t2, float %t3, float %t4, float %t5, float %t6, <8 x i32> %t11, <4 x i32> %t12, i1 false, i32 0, i32 0)
  %t14 = bitcast <4 x float> %t13 to <4 x i32>
  %t15 = extractelement <4 x i32> %t14, i32 0
  %t16 = extractelement <4 x i32> %t14, i32 1
  %t17 = extractelement <4 x i32> %t14, i32 2
  %t18 = extractelement <4 x i32> %t14, i32 3
  %t19 = add i32 %t18, %a3
  %t20 = xor i32 %t17, %t15
  %t21 = xor i32 %t20, %a2
  %t22 = xor i32 %t21, %t19
  %t23 = xor i32 %t22, %a4
  %t24 = xor i32 %t23, %a5
  %t25 = bitcast i32 %t24 to float
  ret float %t25
}

; FAULT: @never_ends: wrong: {{.*}}does not end
define amdgpu_cs float @never_ends(<8 x i32> inreg %img, <4 x i32> inreg %buf, ptr addrspace(1) %at, i32 %a0, i32 %a1, i32 %a2) "amdgpu-num-vgpr"="11" {
entry:
  %t1 = insertelement <8 x i32> %img, i32 %a0, i32 7
  %t2 = insertelement <8 x i32> %t1, i32 %a0, i32 3
  %t3 = insertelement <8 x i32> %t2, i32 %a1, i32 2
  %t4 = insertelement <8 x i32> %t3, i32 %a0, i32 1
  %t5 = insertelement <8 x i32> %t4, i32 %a0, i32 4
  %t6 = insertelement <8 x i32> %t5, i32 %a2, i32 5
  %t7 = insertelement <8 x i32> %t6, i32 %a1, i32 6
  %t8 = insertelement <8 x i32> %t7, i32 %a2, i32 0
  %t9 = call <2 x float> @llvm.amdgcn.image.load.2d.v2f32.i32.v8i32(i32 3, i32 %a1, i32 %a1, <8 x i32> %t8, i32 0, i32 0)
  %t10 = bitcast <2 x float> %t9 to <2 x i32>
  %t11 = extractelement <2 x i32> %t10, i32 0
  %t12 = extractelement <2 x i32> %t10, i32 1
  %t13 = add i32 %t12, %a1
  %t14 = mul i32 %t13, %t13
  %t15 = uitofp i32 %a0 to float
  %t16 = uitofp i32 %t13 to float
  %t17 = uitofp i32 %a0 to float
  %t18 = uitofp i32 %t13 to float
  %t19 = uitofp i32 %t14 to float
  %t20 = uitofp i32 %t13 to float
  %t21 = call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f32.f32(i32 15, float %t15, float %t16, float %t17, float %t18, float %t19, float %t20, <8 x i32> %t8, <4 x i32> %buf, i1 false, i32 0, i32 0)
  %t22 = bitcast <4 x float> %t21 to <4 x i32>
  %t23 = extractelement <4 x i32> %t22, i32 0
  %t24 = extractelement <4 x i32> %t22, i32 1
  %t25 = extractelement <4 x i32> %t22, i32 2
  %t26 = extractelement <4 x i32> %t22, i32 3
  %t27 = add i32 %t24, %t23
  %t28 = add i32 %t26, %t13
  %t29 = xor i32 %t25, %t28
  %t30 = xor i32 %t29, %t14
  %t31 = bitcast i32 %t30 to float
  ret float %t31
}
