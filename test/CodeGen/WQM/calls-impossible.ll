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

; CHECK-DAG: error: {{.*}} function weak {{.*}} the call to @replaceable
define weak amdgpu_gfx float @replaceable(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) noinline {
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}
define amdgpu_ps float @weak(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %x) {
  %y = fmul float %x, %x
  %t = call amdgpu_gfx float @replaceable(<8 x i32> inreg %im, <4 x i32> inreg %sa, float %y)
  ret float %t
}

; The condition decides what the derivative reads.
; CHECK-DAG: error: {{.*}} function steered {{.*}} the call to @writes
define amdgpu_ps float @steered(float %u, ptr addrspace(1) %p) {
entry:
  %x = call amdgpu_gfx float @writes(float %u)
  %is = fcmp ogt float %x, 0.0
  br i1 %is, label %then, label %join
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
join:
  %y = phi float [ %u, %entry ], [ 1.0, %then ]
  %r = call float @llvm.amdgcn.wqm(float %y)
  ret float %r
}
