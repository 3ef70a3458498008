; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O1 -seed=70004577 -steps=20000 -verify-machineinstrs -quadrille-verify
; RUN: %gisel -mcpu=gfx1030 -O1 < %s | FileCheck %s

; A generated shader. A NOR works bit by bit, so the compare ahead of it may run in helpers.
; CHECK: s_nor_b32
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @f(ptr addrspace(4) inreg %set, float %v227.1, float %v79, i32 %v20, i32 %bits) {
entry:
  %global.at = getelementptr i8, ptr addrspace(4) %set, i32 80
  %global = load ptr addrspace(1), ptr addrspace(4) %global.at, align 8
  %v78.2 = icmp eq i32 0, 0
  br label %v98
v98:
  %v98.count = phi i32 [ 0, %entry ], [ %v98.next, %v113 ]
  %v100 = phi float [ %v79, %entry ], [ %v159, %v113 ]
  br i1 %v78.2, label %v111, label %v112
v111:
  br label %v113
v112:
  %v120 = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %v20, <4 x i32> zeroinitializer, i32 %bits, i32 0, i32 0)
  br label %v113
v113:
  %v132 = phi i32 [ %v120, %v112 ], [ 0, %v111 ]
  %v157.2 = call { <2 x float>, i32 } @llvm.amdgcn.image.sample.1d.sl_v2f32i32s.f32.v8i32.v4i32(i32 3, float %v100, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 1, i32 0)
  %v157.3 = extractvalue { <2 x float>, i32 } %v157.2, 0
  %v159 = extractelement <2 x float> %v157.3, i32 1
  %v174 = icmp ne i32 %v132, 0
  %v178 = xor i1 %v174, true
  %v98.next = add i32 %v98.count, 1
  %v213.1 = icmp ult i32 %v98.count, 3
  %v213.2 = and i1 %v213.1, %v178
  br i1 %v213.2, label %v98, label %v99
v99:
  %v216.1 = getelementptr i8, ptr addrspace(1) %global, i32 %v132
  %v217 = load float, ptr addrspace(1) %v216.1, align 4
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %v159, float %v159, float %v217, float %v227.1, i1 true, i1 true)
  ret void
}
