; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1200 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; A uniform value from the vector unit goes to a reader that takes only an SGPR.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: scalar_operand:
; CHECK: v_readfirstlane_b32 [[LANE:s[0-9]+]]
; CHECK: ; use [[LANE]]
define amdgpu_cs void @scalar_operand(float inreg %x) {
  %r = call float @llvm.amdgcn.fract.f32(float %x)
  call void asm sideeffect "; use $0", "s"(float %r)
  ret void
}

; CHECK-LABEL: named_register:
; CHECK: v_readfirstlane_b32
define amdgpu_cs void @named_register(float inreg %x) {
  %r = call float @llvm.amdgcn.sin.f32(float %x)
  %bits = bitcast float %r to i32
  call void @llvm.write_register.i32(metadata !0, i32 %bits)
  call void asm sideeffect "; use $0", "{s9}"(i32 %bits)
  ret void
}

; CHECK-LABEL: other_sizes:
; CHECK-COUNT-2: v_readfirstlane_b32
define amdgpu_cs void @other_sizes(half inreg %h, float inreg %x) {
  %r = call half @llvm.amdgcn.fract.f16(half %h)
  %short = bitcast half %r to i16
  %root = call float @llvm.amdgcn.cos.f32(float %x)
  %bits = bitcast float %root to i32
  %wide = zext i32 %bits to i64
  %address = inttoptr i64 %wide to ptr addrspace(1)
  call void asm sideeffect "; use $0 $1", "s,s"(i16 %short, ptr addrspace(1) %address)
  ret void
}

!0 = !{!"m0"}
