; RUN: split-file %s %t
; RUN: %gisel -mcpu=gfx950 < %t/cdna.ll | FileCheck %t/cdna.ll --implicit-check-not=_f16 --implicit-check-not=pcsection
; RUN: %bin/quadrille-check %t/cdna.ll -mcpu=gfx950 -verify-machineinstrs
; RUN: %bin/quadrille-check %t/cdna.ll -mcpu=gfx950 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1200 < %t/rdna.ll | FileCheck %t/rdna.ll
; RUN: %bin/quadrille-check %t/rdna.ll -mcpu=gfx1200 -verify-machineinstrs
; RUN: %bin/quadrille-check %t/rdna.ll -mcpu=gfx1100 -O0 -verify-machineinstrs
; RUN: %gisel -mcpu=gfx1250 < %t/constant.ll | FileCheck %t/constant.ll

;--- constant.ll
target triple = "amdgcn-amd-amdpal"

; As halves, these bits would be the inline constant 1.0.
; CHECK: v_wmma_bf16_16x16x32_bf16 {{.*}}]{{$}}
define amdgpu_gfx <8 x bfloat> @product(<16 x bfloat> %a, <16 x bfloat> %b) {
  %r = call <8 x bfloat> @llvm.amdgcn.wmma.bf16.16x16x32.bf16(i1 false, <16 x bfloat> %a, i1 false, <16 x bfloat> %b, i16 0, <8 x bfloat> splat (bfloat 0xR3C00), i1 false, i1 false)
  ret <8 x bfloat> %r
}

; CHECK-LABEL: inverse_root:
; CHECK: v_{{(sqrt|rsq)}}_bf16
; CHECK-NOT: _f16
define amdgpu_gfx bfloat @inverse_root(bfloat inreg %x) {
  %root = call fast bfloat @llvm.amdgcn.sqrt(bfloat %x)
  %r = call fast bfloat @llvm.amdgcn.rcp(bfloat %root)
  ret bfloat %r
}

;--- cdna.ll
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: narrow:
; CHECK-COUNT-2: v_cvt_pk_bf16_f32
define <3 x bfloat> @narrow(<3 x float> %x) {
  %r = fptrunc <3 x float> %x to <3 x bfloat>
  ret <3 x bfloat> %r
}

; CHECK-LABEL: uniform_sum:
; CHECK: v_cvt_pk_bf16_f32
define bfloat @uniform_sum(bfloat inreg %a, bfloat inreg %b) {
  %r = fadd bfloat %a, %b
  ret bfloat %r
}

; The instruction would flush what bfloat keeps.
; CHECK-LABEL: floats_flush:
; CHECK-NOT: v_cvt_pk
define bfloat @floats_flush(float %x) "denormal-fp-math-f32"="preserve-sign" {
  %r = fptrunc float %x to bfloat
  ret bfloat %r
}

; CHECK-LABEL: product:
; CHECK: v_mfma_f32_16x16x32_bf16
define amdgpu_kernel void @product(ptr addrspace(1) noalias %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <8 x bfloat>, ptr addrspace(1) %in, i32 %id
  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %id
  %a = load <8 x bfloat>, ptr addrspace(1) %from
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %a, <8 x bfloat> %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %r, ptr addrspace(1) %to
  ret void
}

;--- rdna.ll
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: float_dot:
; CHECK: v_dot2_f32_bf16
define amdgpu_gfx float @float_dot(<2 x bfloat> inreg %a, <2 x bfloat> %b, float %c) {
  %r = call float @llvm.amdgcn.fdot2.f32.bf16(<2 x bfloat> %a, <2 x bfloat> %b, float %c, i1 false)
  ret float %r
}

; The same bits as halves and as bfloats are two computations.
; CHECK-LABEL: both_dots:
; CHECK-DAG: v_dot2_bf16_bf16
; CHECK-DAG: v_dot2_f16_f16
define amdgpu_gfx { bfloat, half } @both_dots(<2 x half> %a, <2 x half> %b, half %c) {
  %x = bitcast <2 x half> %a to <2 x bfloat>
  %y = bitcast <2 x half> %b to <2 x bfloat>
  %z = bitcast half %c to bfloat
  %first = call bfloat @llvm.amdgcn.fdot2.bf16.bf16(<2 x bfloat> %x, <2 x bfloat> %y, bfloat %z)
  %second = call half @llvm.amdgcn.fdot2.f16.f16(<2 x half> %a, <2 x half> %b, half %c)
  %one = insertvalue { bfloat, half } poison, bfloat %first, 0
  %r = insertvalue { bfloat, half } %one, half %second, 1
  ret { bfloat, half } %r
}

define amdgpu_gfx i16 @either_dot(<2 x half> %a, half %c, i1 %wants_bfloat) {
  %x = bitcast <2 x half> %a to <2 x bfloat>
  %z = bitcast half %c to bfloat
  %first = call bfloat @llvm.amdgcn.fdot2.bf16.bf16(<2 x bfloat> %x, <2 x bfloat> %x, bfloat %z)
  %second = call half @llvm.amdgcn.fdot2.f16.f16(<2 x half> %a, <2 x half> %a, half %c)
  %one = bitcast bfloat %first to i16
  %other = bitcast half %second to i16
  %r = select i1 %wants_bfloat, i16 %one, i16 %other
  ret i16 %r
}

; CHECK-LABEL: adds:
; CHECK: global_atomic_pk_add_bf16
; CHECK: buffer_atomic_pk_add_bf16
; CHECK: global_atomic_pk_add_f16
define amdgpu_gfx <2 x bfloat> @adds(ptr addrspace(1) inreg noalias %p, ptr addrspace(8) inreg %buffer, <2 x bfloat> %x) {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %offset = shl i32 %id, 2
  %at = getelementptr i8, ptr addrspace(1) %p, i32 %offset
  %old = atomicrmw fadd ptr addrspace(1) %at, <2 x bfloat> %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %r = call <2 x bfloat> @llvm.amdgcn.raw.ptr.buffer.atomic.fadd(<2 x bfloat> %old, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  %halves = bitcast <2 x bfloat> %x to <2 x half>
  %next = getelementptr i8, ptr addrspace(1) %at, i32 256
  atomicrmw fadd ptr addrspace(1) %next, <2 x half> %halves syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  ret <2 x bfloat> %r
}

; CHECK-LABEL: texels:
; CHECK: image_load {{.*}} d16
define amdgpu_gfx <2 x bfloat> @texels(<8 x i32> inreg %image, i32 %x) {
  %r = call <2 x bfloat> @llvm.amdgcn.image.load.1d(i32 3, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret <2 x bfloat> %r
}
