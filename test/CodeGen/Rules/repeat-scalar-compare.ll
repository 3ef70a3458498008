; RUN: %check-rule -mcpu=gfx1030

; The add overwrites SCC between the compare and the select.
target triple = "amdgcn-amd-amdpal"

; CHECK: s_add_i32
; CHECK-NEXT: s_cmp_lt_i32
; CHECK-NEXT: s_cselect_b32 s0
define amdgpu_ps i32 @f(i32 inreg %a, i32 inreg %b) {
  %less = icmp slt i32 %a, %b
  %sum = add i32 %a, %b
  %r = select i1 %less, i32 %sum, i32 7
  ret i32 %r
}
