; RUN: %check-rule -mcpu=gfx1030

; No lane of a quad is off, so the permute can be part of the subtraction.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_sub_f32_dpp {{.*}} bound_ctrl:1
define amdgpu_ps float @f(float %x) {
  %next = call float @llvm.amdgcn.update.dpp(float %x, float %x, i32 245, i32 15, i32 15, i1 false)
  %difference = fsub float %next, %x
  %derivative = call float @llvm.amdgcn.wqm(float %difference)
  ret float %derivative
}
