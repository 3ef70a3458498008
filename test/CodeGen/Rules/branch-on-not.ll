; RUN: %check-rule -mcpu=gfx1030

; The branch skips its block if the flag is clear.
target triple = "amdgcn-amd-amdpal"

; CHECK-NOT: s_xor
; CHECK: s_cbranch_scc
define amdgpu_ps void @f(ptr addrspace(1) %out, i32 inreg %a, i32 inreg %b) {
entry:
  %first = icmp eq i32 %a, 1
  %second = icmp eq i32 %b, 2
  %either = and i1 %first, %second
  %both = freeze i1 %either
  br i1 %both, label %then, label %end
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
