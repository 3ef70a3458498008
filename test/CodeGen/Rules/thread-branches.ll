; RUN: %check-rule -mcpu=gfx1030

; The structurizer sets a flag on each side of a uniform if, and tests it.
target triple = "amdgcn-amd-amdpal"

; CHECK-NOT: s_mov_b32 s{{[0-9]+}}, 0
define amdgpu_ps void @f(ptr addrspace(1) %out, i32 inreg %mode) {
entry:
  %c = icmp eq i32 %mode, 0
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
