; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=pack-order | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -mattr=+real-true16 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define <2 x i16> @swapped(ptr addrspace(1) %p) {
  %v = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %v, i32 1
  %b = extractelement <2 x i32> %v, i32 0
  %x = trunc i32 %a to i16
  %y = trunc i32 %b to i16
  %one = insertelement <2 x i16> poison, i16 %x, i32 0
  %r = insertelement <2 x i16> %one, i16 %y, i32 1
  ret <2 x i16> %r
}

define <2 x i16> @twice(ptr addrspace(1) %p) {
  %v = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %v, i32 1
  %b = extractelement <2 x i32> %v, i32 1
  %x = trunc i32 %a to i16
  %y = trunc i32 %b to i16
  %one = insertelement <2 x i16> poison, i16 %x, i32 0
  %r = insertelement <2 x i16> %one, i16 %y, i32 1
  ret <2 x i16> %r
}

define <2 x i16> @uniform(ptr addrspace(1) inreg %p) {
  %v = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %v, i32 1
  %b = extractelement <2 x i32> %v, i32 0
  %x = trunc i32 %a to i16
  %y = trunc i32 %b to i16
  %one = insertelement <2 x i16> poison, i16 %x, i32 0
  %r = insertelement <2 x i16> %one, i16 %y, i32 1
  ret <2 x i16> %r
}

; Only the legalizer makes dwords of these.
define <2 x i16> @of_halves(ptr addrspace(1) %p) {
  %v = load <4 x i16>, ptr addrspace(1) %p
  %r = shufflevector <4 x i16> %v, <4 x i16> poison, <2 x i32> <i32 2, i32 0>
  ret <2 x i16> %r
}

; CHECK-LABEL: spared:
; CHECK: global_load_dwordx2
; CHECK-NEXT: s_waitcnt
; CHECK-NEXT: v_sub_u32_e32 v0, v1, v0
define i32 @spared(ptr addrspace(1) %p) {
  %v = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %v, i32 1
  %b = extractelement <2 x i32> %v, i32 0
  %r = sub i32 %a, %b
  ret i32 %r
}

; The high dword is the status, and the legalizer puts a second unmerge ahead of
; the one that parts it from the halves.
define amdgpu_ps float @behind_another(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v) {
  %result = call { <4 x half>, i32 } @llvm.amdgcn.image.sample.lz.2d(i32 15, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
  %texel = extractvalue { <4 x half>, i32 } %result, 0
  %blue = extractelement <4 x half> %texel, i32 2
  %alpha = extractelement <4 x half> %texel, i32 3
  %reference = fpext half %alpha to float
  %at = fpext half %blue to float
  %r = call float @llvm.amdgcn.image.sample.c.lz.2d(i32 1, float %reference, float %at, float %at, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}
