; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -O0 -filetype=obj < %s -o %t.o
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t.o

; Kinds that the sweeps and llvm-stress found.

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: uniform_pair_permuted:
; CHECK: v_permlane16_b32
define amdgpu_ps <2 x half> @uniform_pair_permuted(<2 x half> inreg %pair) {
  %r = call <2 x half> @llvm.amdgcn.permlane16(<2 x half> %pair, <2 x half> %pair, i32 1, i32 2, i1 false, i1 false)
  ret <2 x half> %r
}

; CHECK-LABEL: three_pointers:
; CHECK: global_store_b128
define amdgpu_cs void @three_pointers(ptr addrspace(1) %out, <2 x ptr addrspace(1)> %a) {
  %r = shufflevector <2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %a, <3 x i32> <i32 3, i32 0, i32 poison>
  store <3 x ptr addrspace(1)> %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: vector_power:
; CHECK-COUNT-2: v_exp_f32
define amdgpu_ps <2 x float> @vector_power(<2 x float> %x, i32 %n) {
  %r = call <2 x float> @llvm.powi(<2 x float> %x, i32 %n)
  ret <2 x float> %r
}

; CHECK-LABEL: fold_barrier:
; CHECK: 0x3039
define amdgpu_ps i32 @fold_barrier() {
  %kept = bitcast i32 12345 to i32
  ret i32 %kept
}
