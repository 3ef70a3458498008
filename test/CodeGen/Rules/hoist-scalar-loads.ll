; RUN: %check-rule -mcpu=gfx1030
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

; A load leaves its branch only if the IR says that the memory is there.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: within_the_table:
; CHECK: s_load_dword s{{.*}} 0x100
; CHECK: s_cbranch
define amdgpu_cs float @within_the_table(ptr addrspace(4) inreg dereferenceable(260) %table, float %x) {
entry:
  %flag = load i32, ptr addrspace(4) %table
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %at = getelementptr i8, ptr addrspace(4) %table, i64 256
  %scale = load float, ptr addrspace(4) %at
  %scaled = fmul float %x, %scale
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %scaled, %then ]
  ret float %r
}

; CHECK-LABEL: past_the_table:
; CHECK: s_cbranch
; CHECK: s_load_dword s{{.*}} 0x100
define amdgpu_cs float @past_the_table(ptr addrspace(4) inreg dereferenceable(259) %table, float %x) {
entry:
  %flag = load i32, ptr addrspace(4) %table
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %at = getelementptr i8, ptr addrspace(4) %table, i64 256
  %scale = load float, ptr addrspace(4) %at
  %scaled = fmul float %x, %scale
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %scaled, %then ]
  ret float %r
}

; CHECK-LABEL: same_high_half:
; CHECK: s_load_dword s{{.*}} 0x100
; CHECK: s_cbranch
define amdgpu_cs float @same_high_half(ptr addrspace(6) inreg dereferenceable(260) %short, float %x) #0 {
entry:
  %flag = load i32, ptr addrspace(6) %short
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %low = ptrtoint ptr addrspace(6) %short to i32
  %halves = insertelement <2 x i32> <i32 poison, i32 -32768>, i32 %low, i64 0
  %whole = bitcast <2 x i32> %halves to i64
  %table = inttoptr i64 %whole to ptr addrspace(4)
  %at = getelementptr i8, ptr addrspace(4) %table, i64 256
  %scale = load float, ptr addrspace(4) %at
  %scaled = fmul float %x, %scale
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %scaled, %then ]
  ret float %r
}

; CHECK-LABEL: other_high_half:
; CHECK: s_cbranch
; CHECK: s_load_dword s{{.*}} 0x100
define amdgpu_cs float @other_high_half(ptr addrspace(6) inreg dereferenceable(260) %short, float %x) #0 {
entry:
  %flag = load i32, ptr addrspace(6) %short
  %on = icmp sgt i32 %flag, 0
  br i1 %on, label %then, label %join
then:
  %low = ptrtoint ptr addrspace(6) %short to i32
  %halves = insertelement <2 x i32> <i32 poison, i32 7>, i32 %low, i64 0
  %whole = bitcast <2 x i32> %halves to i64
  %table = inttoptr i64 %whole to ptr addrspace(4)
  %at = getelementptr i8, ptr addrspace(4) %table, i64 256
  %scale = load float, ptr addrspace(4) %at
  %scaled = fmul float %x, %scale
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %scaled, %then ]
  ret float %r
}

attributes #0 = { "amdgpu-32bit-address-high-bits"="0xffff8000" }
