; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; The load at offset 64 follows an if.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: independent:
; CHECK: buffer_load_dword {{.*}}, 64 offen
; CHECK: s_cbranch
define amdgpu_ps float @independent(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  br label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 64, i32 0)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}

; CHECK-LABEL: needs_the_phi:
; CHECK: s_cbranch
; CHECK: buffer_load_dword {{.*}}, 64 offen
define amdgpu_ps float @needs_the_phi(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  br label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  %next = and i32 %merged, 60
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %next, i32 64, i32 0)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}

; CHECK-LABEL: store_inside:
; CHECK: s_cbranch
; CHECK: buffer_load_dword {{.*}}, 64 offen
define amdgpu_ps float @store_inside(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %buffer, i32 68, i32 0, i32 0)
  br label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 64, i32 0)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}

; CHECK-LABEL: store_in_join:
; CHECK: s_cbranch
; CHECK: buffer_load_dword {{.*}}, 64 offen
define amdgpu_ps float @store_in_join(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  br label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 1, ptr addrspace(8) %buffer, i32 68, i32 0, i32 0)
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 64, i32 0)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}

; CHECK-LABEL: kill_inside:
; CHECK: s_cbranch
; CHECK: buffer_load_dword {{.*}}, 64 offen
define amdgpu_ps float @kill_inside(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  %stays = icmp sgt i32 %inner, 0
  call void @llvm.amdgcn.kill(i1 %stays)
  br label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 64, i32 0)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}

; CHECK-LABEL: loop_inside:
; CHECK: s_cbranch
; CHECK: buffer_load_dword {{.*}}, 64 offen
define amdgpu_ps float @loop_inside(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  %again = icmp eq i32 %inner, 12345
  br i1 %again, label %then, label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 64, i32 0)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}

; CHECK-LABEL: coherent:
; CHECK: s_cbranch
; CHECK: buffer_load_dword {{.*}}, 64 offen
define amdgpu_ps float @coherent(ptr addrspace(8) inreg %buffer, i32 %lane) {
entry:
  %at = and i32 %lane, 60
  %on = icmp sgt i32 %lane, 0
  br i1 %on, label %then, label %join
then:
  %inner = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 0, i32 0)
  br label %join
join:
  %merged = phi i32 [ 0, %entry ], [ %inner, %then ]
  %outer = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 %at, i32 64, i32 1)
  %sum = add i32 %merged, %outer
  %r = bitcast i32 %sum to float
  ret float %r
}
