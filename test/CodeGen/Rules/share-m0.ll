; RUN: %check-rule -mcpu=gfx1030

; Both blocks interpolate.
target triple = "amdgcn-amd-amdpal"

; CHECK: s_mov_b32 m0, s0
; CHECK-NOT: m0
define amdgpu_ps float @f(i32 inreg %primitive, i32 inreg %mode, float %i) {
entry:
  %plain = icmp eq i32 %mode, 0
  br i1 %plain, label %one, label %other
one:
  %a = call float @llvm.amdgcn.interp.p1(float %i, i32 0, i32 0, i32 %primitive)
  store volatile float %a, ptr addrspace(1) null
  br label %other
other:
  %b = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 0, i32 %primitive)
  ret float %b
}
