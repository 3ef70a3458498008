; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj < %s -o %t

; A readfirstlane that runs with helper lanes enabled may pick one of them, so its source must have
; been computed for helper lanes too. Every lane loads the same %id, so any lane is a right answer.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @first_lane(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(8) inreg %buf, i32 inreg %slot, i32 inreg %mode, float %u) {
entry:
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %u, ptr addrspace(8) %buf, i32 0, i32 0, i32 0)
  %id = call i32 @llvm.amdgcn.struct.ptr.buffer.load.i32(ptr addrspace(8) %buf, i32 %slot, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buf, i32 64, i32 0, i32 0)
  %wanted = icmp ne i32 %mode, 0
  br i1 %wanted, label %read, label %shade
read:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
  br label %shade
shade:
  %tint = phi i32 [ 0, %entry ], [ %first, %read ]
  %v = fmul float %u, %u
  %texel = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0)
  %f = bitcast i32 %tint to float
  %r = fadd float %texel, %f
  ret float %r
}

; The load and the lane read both run in WQM, or both in exact mode.
; RUN: %gisel -mcpu=gfx1030 -quadrille-print-wqm < %s 2>&1 >%t | FileCheck %s
; CHECK: runs [[MODE:[a-zA-Z]+]] {{.*}} BUFFER_LOAD
; CHECK: runs [[MODE]] {{.*}} V_READFIRSTLANE
