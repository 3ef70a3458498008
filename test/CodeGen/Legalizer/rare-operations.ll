; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; Stock GlobalISel compiles none of these rightly.
target triple = "amdgcn-amd-amdhsa"

define i128 @rotate(i128 %x, i128 %y) {
  %a = trunc i128 %x to i65
  %n = trunc i128 %y to i65
  %left = call i65 @llvm.fshl(i65 %a, i65 %a, i65 %n)
  %right = call i65 @llvm.fshr(i65 %left, i65 %n, i65 %a)
  %r = sext i65 %right to i128
  ret i128 %r
}

define float @maximum(float %a, float %b, float %c) {
  %number = call nnan float @llvm.maximum(float %a, float %b)
  %r = call float @llvm.maximum(float %number, float %c)
  ret float %r
}

define double @seven(<7 x double> %v, i32 %i, i32 %j, double %x) {
entry:
  %at = urem i32 %i, 7
  %from = urem i32 %j, 7
  %same = icmp eq i32 %at, 2
  br i1 %same, label %done, label %put
put:
  %new = insertelement <7 x double> %v, double %x, i32 %at
  br label %done
done:
  %w = phi <7 x double> [ %v, %entry ], [ %new, %put ]
  %r = extractelement <7 x double> %w, i32 %from
  ret double %r
}

define <2 x i64> @odd_insert(<2 x i64> %v, i64 %x, i32 %i) {
  %odd = trunc <2 x i64> %v to <2 x i48>
  %element = trunc i64 %x to i48
  %at = and i32 %i, 1
  %new = insertelement <2 x i48> %odd, i48 %element, i32 %at
  %frozen = freeze <2 x i48> %new
  %r = zext <2 x i48> %frozen to <2 x i64>
  ret <2 x i64> %r
}

define i32 @wrap(ptr addrspace(8) inreg %buffer, i32 %limit) {
  %base = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %at = getelementptr i32, ptr addrspace(7) %base, i32 %id
  %r = atomicrmw udec_wrap ptr addrspace(7) %at, i32 %limit monotonic
  ret i32 %r
}

define void @fill(ptr addrspace(1) inreg %p, i8 inreg %byte) {
  call void @llvm.memset.inline(ptr addrspace(1) %p, i8 %byte, i32 19, i1 false)
  ret void
}

define <3 x i16> @shorts(<4 x i32> inreg %buffer) {
  %r = call <3 x i16> @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 16, i32 0)
  ret <3 x i16> %r
}

define i64 @vote(i32 %a, i32 %b) {
  %p = icmp ult i32 %a, 9
  %q = icmp ugt i32 %b, 4
  %lanes = call i64 @llvm.amdgcn.icmp(i1 %p, i1 %q, i32 40)
  ret i64 %lanes
}

define ptr addrspace(3) @push(ptr addrspace(1) inreg %heads, ptr addrspace(3) %node) {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %head = getelementptr i32, ptr addrspace(1) %heads, i32 %id
  %old = atomicrmw xchg ptr addrspace(1) %head, ptr addrspace(3) %node acq_rel
  ret ptr addrspace(3) %old
}

define float @lost_part(float %sum, float %x) {
  %both = fadd reassoc nsz float %sum, %x
  %rounded = call float @llvm.arithmetic.fence(float %both)
  %r = fsub reassoc nsz float %rounded, %sum
  ret float %r
}

define double @strict_product(double %a, double %b) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %a, double %b, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define <4 x i24> @odd_product(ptr addrspace(4) inreg %p, <4 x i24> %x) {
  %bytes = load <4 x i8>, ptr addrspace(4) %p, align 4
  %wide = sext <4 x i8> %bytes to <4 x i24>
  %r = mul <4 x i24> %wide, %x
  ret <4 x i24> %r
}
