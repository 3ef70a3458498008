; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=laundered-variable | FileCheck %s --check-prefix=FAULT
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %x) "amdgpu-flat-work-group-size"="1,64" "amdgpu-waves-per-eu"="1,1" {
entry:
  %a = alloca [40 x i32], align 16, addrspace(5)
  %b = alloca [40 x i32], align 16, addrspace(5)
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %t
  %i = and i32 %t, 7
  %tb = trunc i32 %t to i8
  call void @llvm.memset.p5.i32(ptr addrspace(5) %a, i8 %tb, i32 160, i1 false)
  call void @llvm.memset.p5.i32(ptr addrspace(5) %b, i8 3, i32 160, i1 false)
  %p = getelementptr inbounds i32, ptr addrspace(5) %a, i32 %i
  %q = getelementptr inbounds i32, ptr addrspace(5) %b, i32 %i
  %c = icmp ult i32 %i, 3
  store i32 %x, ptr addrspace(5) %p
  %s = call ptr addrspace(5) @llvm.launder.invariant.group.p5(ptr addrspace(5) %p)
  %r = load i32, ptr addrspace(5) %s
  store i32 %r, ptr addrspace(1) %o
  ret void
}
