; RUN: %check-rule -mcpu=gfx1030

; The branch needs the opposite of what the select does.
target triple = "amdgcn-amd-amdpal"

; CHECK-NOT: s_xor
; CHECK: s_cmp_ge_i32 s0, s1
; CHECK-NOT: s_xor
define amdgpu_ps float @f(i32 inreg %a, i32 inreg %b, ptr addrspace(1) %out) {
entry:
  %less = icmp slt i32 %a, %b
  %r = select i1 %less, float 1.0, float 2.0
  br i1 %less, label %then, label %end
then:
  store volatile float %r, ptr addrspace(1) %out
  br label %end
end:
  ret float %r
}
