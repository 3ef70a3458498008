; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; Two of these saturate the magnitude of a product, not the product.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: plain_max:
; CHECK: v_max_f32_e64 v0, v0, v1 clamp
define amdgpu_ps float @plain_max(float %a, float %b) {
  %p = fmul float %a, %b
  %m = call float @llvm.maxnum.f32(float %p, float %b)
  %r = call float @llvm.amdgcn.fmed3.f32(float %m, float 0.0, float 1.0)
  ret float %r
}

; CHECK-LABEL: max_with_negation:
; CHECK-NOT: v_mul_f32_e64 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}} clamp
; CHECK: ; return
define amdgpu_ps float @max_with_negation(float %a, float %b) {
  %p = fmul float %a, %b
  %n = fneg float %p
  %m = call float @llvm.maxnum.f32(float %p, float %n)
  %r = call float @llvm.amdgcn.fmed3.f32(float %m, float 0.0, float 1.0)
  ret float %r
}

; CHECK-LABEL: max_with_magnitude:
; CHECK-NOT: v_mul_f16_e64 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}} clamp
; CHECK: ; return
define amdgpu_ps half @max_with_magnitude(half %a, half %b) {
  %p = fmul half %a, %b
  %n = call half @llvm.fabs.f16(half %p)
  %m = call half @llvm.maxnum.f16(half %p, half %n)
  %r = call half @llvm.amdgcn.fmed3.f16(half %m, half 0.0, half 1.0)
  ret half %r
}

; The low half of a float is no result that its multiply could clamp.
; CHECK-LABEL: half_of_a_float:
; CHECK-NOT: v_mul_f32{{.*}} clamp
; CHECK: ; return
define amdgpu_ps half @half_of_a_float(float %a, float %b) {
  %p = fmul float %a, %b
  %bits = bitcast float %p to i32
  %low = trunc i32 %bits to i16
  %h = bitcast i16 %low to half
  %r = call half @llvm.amdgcn.fmed3.f16(half %h, half 0.0, half 1.0)
  ret half %r
}
