; RUN: %check-rule -mcpu=gfx1030

; The else and the end use the mask that the if saved.
target triple = "amdgcn-amd-amdpal"

; CHECK: s_mov_b32 [[WHOLE:s[0-9]+]], exec_lo
; CHECK-NOT: s_xor_b32
; CHECK: s_or_b32 exec_lo, exec_lo, [[WHOLE]]
define amdgpu_ps void @f(ptr addrspace(1) %out, float %x) {
entry:
  %c = fcmp olt float %x, 0.0
  br i1 %c, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
else:
  store volatile float 2.0, ptr addrspace(3) null
  br label %end
end:
  store volatile i32 3, ptr addrspace(1) %out
  ret void
}
