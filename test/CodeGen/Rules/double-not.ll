; RUN: %check-rule -mcpu=gfx1030

; The condition of the first branch gets inverted twice on its way to the selector.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_cmp_eq_f32
; CHECK-NOT: s_xor
; CHECK: s_cbranch_vcc
define amdgpu_ps void @f(ptr addrspace(1) %out, float inreg %x) {
entry:
  %zero = fcmp oeq float %x, 0.0
  br i1 %zero, label %join, label %clear
clear:
  store i32 0, ptr addrspace(1) %out
  br label %join
join:
  %flag = phi i1 [ %zero, %entry ], [ false, %clear ]
  br i1 %flag, label %set, label %end
set:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
