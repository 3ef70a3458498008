; RUN: %check-rule -mcpu=gfx1030

; The compare sets no bit for a lane that is off.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_cmp_lt_f32
; CHECK-NOT: s_and_b32
; CHECK: s_or_b32 exec_lo
define amdgpu_ps float @f(float %a, float %b, ptr addrspace(1) %out) {
entry:
  %positive = fcmp ogt float %a, 0.0
  br i1 %positive, label %then, label %end
then:
  store volatile i32 1, ptr addrspace(1) %out
  %less = fcmp olt float %a, %b
  br label %end
end:
  %flag = phi i1 [ false, %entry ], [ %less, %then ]
  %r = select i1 %flag, float %a, float %b
  ret float %r
}
