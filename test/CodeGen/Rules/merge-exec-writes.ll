; RUN: %check-rule -mcpu=gfx1030

; The second if needs the mask that the first has saved.
target triple = "amdgcn-amd-amdpal"

; CHECK: global_store_dword
; CHECK-NOT: s_mov_b32 {{.*}}, exec_lo
; CHECK: global_store_dword
define amdgpu_ps void @f(ptr addrspace(1) %out, float %x, float %y) {
entry:
  %first = fcmp olt float %x, 0.0
  %second = fcmp olt float %y, 0.0
  br i1 %first, label %one, label %between
one:
  store volatile i32 1, ptr addrspace(1) %out
  br label %between
between:
  br i1 %second, label %two, label %end
two:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
