; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; Only an offset that cannot wrap may be added after the high half.
target triple = "amdgcn-amd-amdpal"

; CHECK-DAG: s_load_dword {{.*}}, 0x40
; CHECK-DAG: s_add{{.*}}0x80
define amdgpu_ps i32 @f(ptr addrspace(6) inreg %p, ptr addrspace(6) inreg %q) {
  %inside = getelementptr inbounds i8, ptr addrspace(6) %p, i32 64
  %anywhere = getelementptr i8, ptr addrspace(6) %q, i32 128
  %a = load i32, ptr addrspace(6) %inside
  %b = load i32, ptr addrspace(6) %anywhere
  %r = xor i32 %a, %b
  ret i32 %r
}
