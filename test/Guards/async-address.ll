; RUN: %if llvm-22 %{ not %gisel -mcpu=gfx1250 -quadrille-disable-rule=async-address %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %gisel -mcpu=gfx1250 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1250 -O0 -filetype=obj %s -o %t

; The checker has no model of this processor.
; FAULT: cannot select
target triple = "amdgcn-amd-amdpal"

; CHECK: v_{{(dual_)?}}mov_b32{{(_e32)?}} [[PLACE:v[0-9]+]], s0
; CHECK: global_load_async_to_lds_b32 [[PLACE]], v[0:1], off
define amdgpu_cs void @fetch(ptr addrspace(3) inreg %to, ptr addrspace(1) %from) {
  call void @llvm.amdgcn.global.load.async.to.lds.b32(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 0, i32 0)
  ret void
}
