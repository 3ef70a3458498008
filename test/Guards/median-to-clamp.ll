; RUN: %gisel -mcpu=gfx1030 -quadrille-disable-rule=median-to-clamp < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1200 -O0 -filetype=obj < %s -o %t

; In IEEE mode, amdgpu-regbank-combiner reads past the operands of a median whose input may be a
; signalling NaN. Here it would find a constant that the localizer has erased.
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: second_element:
; FAULT: global_load_dwordx2 v[0:1]
; FAULT: v_max_f32_e64 v0, v0, v0 clamp

; CHECK-LABEL: f:
; CHECK: {{v_med3|clamp}}
define amdgpu_kernel void @f(ptr addrspace(1) %p, i32 %n) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %t, %n
  br i1 %inside, label %body, label %exit
body:
  %a = getelementptr float, ptr addrspace(1) %p, i32 %t
  %x = load float, ptr addrspace(1) %a
  %c = call float @llvm.amdgcn.fmed3.f32(float %x, float 0.0, float 1.0)
  store float %c, ptr addrspace(1) %a
  br label %exit
exit:
  ret void
}

; That combiner would clamp the first element for the second.
; CHECK-LABEL: second_element:
; CHECK: {{v_med3(_num)?_f32|v_max(_num)?_f32_e64}} v0, v1,
define amdgpu_ps float @second_element(ptr addrspace(1) %p) {
  %pair = load volatile <2 x float>, ptr addrspace(1) %p
  %y = extractelement <2 x float> %pair, i32 1
  %c = call nnan float @llvm.amdgcn.fmed3.f32(float %y, float 0.0, float 1.0)
  ret float %c
}
