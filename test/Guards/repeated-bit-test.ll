; RUN: %gisel -mcpu=gfx1030 -quadrille-disable-rule=repeated-bit-test < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; One bit decides a select and a branch. With it set, red is 1.0.
; FAULT: s_bitcmp0_b32 s2, 3
; FAULT-NEXT: s_cselect_b32 s0, 1.0, 2.0

; CHECK: s_and_b32 [[BIT:s[0-9]+]], s2, 8
; CHECK-NEXT: s_cselect_b32 s0, 1.0, 2.0
; CHECK-NEXT: s_cmp_eq_u32 [[BIT]], 0
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @main(i32 inreg %flags, <4 x i32> inreg %buffer, float %x) {
entry:
  %bit = and i32 %flags, 8
  %on = icmp ne i32 %bit, 0
  %red = select i1 %on, float 1.0, float 2.0
  br i1 %on, label %extra, label %end

extra:
  call void @llvm.amdgcn.raw.buffer.store.f32(float %x, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  br label %end

end:
  %green = phi float [ %red, %entry ], [ %x, %extra ]
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %red, float %green, float %x, float %x, i1 true, i1 true)
  ret void
}
