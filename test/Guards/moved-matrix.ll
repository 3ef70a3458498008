; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -quadrille-disable-rule=moved-matrix | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1100 < %s -mattr=+wavefrontsize64 | FileCheck %s

; Lanes that skip the store still supply their inputs to the others.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; CHECK-LABEL: main:
; CHECK: v_wmma
; CHECK: s_cbranch_execz
define amdgpu_cs void @main(ptr addrspace(1) %out, <16 x half> %a, <16 x half> %b, <4 x float> %c, i32 %pick) {
entry:
  %doubled = fadd <16 x half> %a, %a
  %product = call <4 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v4f32.v16f16(<16 x half> %doubled, <16 x half> %b, <4 x float> %c)
  %wanted = icmp ult i32 %pick, 9
  br i1 %wanted, label %write, label %done

write:
  store <4 x float> %product, ptr addrspace(1) %out
  br label %done

done:
  ret void
}

; CHECK-LABEL: octet:
; CHECK: dpp8
; CHECK: s_cbranch_execz
define amdgpu_cs void @octet(ptr addrspace(1) inreg %out, i32 %x) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane)
  %tripled = mul i32 %id, 3
  %other = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %tripled, i32 342391)
  %wanted = trunc i32 %x to i1
  br i1 %wanted, label %write, label %done

write:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %other, ptr addrspace(1) %slot
  br label %done

done:
  ret void
}

; CHECK-LABEL: halves:
; CHECK: v_permlane64
; CHECK: s_cbranch_execz
define amdgpu_cs void @halves(ptr addrspace(1) inreg %out, i32 %x) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane)
  %tripled = mul i32 %id, 3
  %other = call i32 @llvm.amdgcn.permlane64.i32(i32 %tripled)
  %wanted = trunc i32 %x to i1
  br i1 %wanted, label %write, label %done

write:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %other, ptr addrspace(1) %slot
  br label %done

done:
  ret void
}

; Work within a lane may sink.
; CHECK-LABEL: own_lane:
; CHECK: s_cbranch_execz
; CHECK: v_lerp_u8
define amdgpu_cs void @own_lane(ptr addrspace(1) inreg %out, i32 %x) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane)
  %tripled = mul i32 %id, 3
  %other = call i32 @llvm.amdgcn.lerp(i32 %tripled, i32 %x, i32 %x)
  %wanted = trunc i32 %x to i1
  br i1 %wanted, label %write, label %done

write:
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %other, ptr addrspace(1) %slot
  br label %done

done:
  ret void
}
