; RUN: not %gisel -mcpu=gfx1030 %s -o %t 2>%t.errors
; RUN: FileCheck %s < %t.errors
; RUN: not %gisel -mcpu=gfx1030 -O0 %s -o %t 2>&1 | FileCheck %s

; Helper lanes need something from each of these calls, and must not make it.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx float @writes(float)
declare amdgpu_gfx void @fills(ptr addrspace(5))

; CHECK-DAG: error: {{.*}} function result {{.*}} have to run the call to @writes {{.*}} memory(read)
define amdgpu_ps float @result(float %u) {
  %x = call amdgpu_gfx float @writes(float %u)
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; CHECK-DAG: error: {{.*}} function variable {{.*}} the call to @fills
define amdgpu_ps float @variable() {
  %out = alloca float, addrspace(5)
  call amdgpu_gfx void @fills(ptr addrspace(5) %out)
  %x = load float, ptr addrspace(5) %out
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; CHECK-DAG: error: {{.*}} function pointer {{.*}} an indirect call
define amdgpu_ps float @pointer(ptr inreg %callee) {
  %x = call amdgpu_gfx float %callee()
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

define internal amdgpu_gfx float @passes_on(float %u) {
  %x = call amdgpu_gfx float @writes(float %u)
  ret float %x
}

; CHECK-DAG: error: {{.*}} function nested {{.*}} the call to @writes
define amdgpu_ps float @nested(float %u) {
  %x = call amdgpu_gfx float @passes_on(float %u)
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

define internal amdgpu_gfx void @kills(i1 %keep) {
  call void @llvm.amdgcn.kill(i1 %keep)
  call amdgpu_gfx void @kills(i1 true)
  ret void
}

; CHECK-DAG: error: {{.*}} function recursion {{.*}} @kills kills lanes {{.*}} it is recursive
define amdgpu_ps void @recursion(i1 %keep) {
  call amdgpu_gfx void @kills(i1 %keep)
  ret void
}
