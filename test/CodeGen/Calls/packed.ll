; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s --check-prefixes=CHECK,PACKED,GFX9
; RUN: %gisel -mcpu=gfx700 < %s | FileCheck %s --check-prefixes=CHECK,%if llvm-22 %{GFX7%} %else %{PACKED%}
; RUN: %gisel -mcpu=gfx1100 -filetype=obj < %s -o %t.o
; RUN: %gisel -mcpu=gfx803 -O0 -filetype=obj < %s -o %t.o

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: integers:
; PACKED: v_mov_b32_e32 v0, 0x20001
; PACKED-NEXT: v_mov_b32_e32 v1, 3
; PACKED-NEXT: s_setpc_b64
; GFX7: v_mov_b32_e32 v2, 3
define <3 x i16> @integers() {
  ret <3 x i16> <i16 1, i16 2, i16 3>
}

; CHECK-LABEL: halves:
; PACKED: v_mov_b32_e32 v0, 0x40003c00
; PACKED-NEXT: v_mov_b32_e32 v1, 0x4400
; GFX7-DAG: v_mov_b32_e32 v0, 1.0
; GFX7-DAG: v_mov_b32_e32 v2, 4.0
define <3 x half> @halves() {
  ret <3 x half> <half 1.0, half 2.0, half 4.0>
}

; CHECK-LABEL: bfloats:
; PACKED-DAG: v_mov_b32_e32 v0, 0x40003f80
; PACKED-DAG: v_mov_b32_e32 v1, 0x4080
; GFX7-DAG: v_mov_b32_e32 v1, 2.0
; CHECK: s_setpc_b64
define void @bfloats() {
  tail call void @takes_bfloats(<3 x bfloat> <bfloat 1.0, bfloat 2.0, bfloat 4.0>)
  ret void
}

; CHECK-LABEL: passes_on:
; PACKED-NOT: v_
; CHECK: s_setpc_b64
define void @passes_on(<3 x bfloat> %v) #0 {
  tail call void @takes_bfloats(<3 x bfloat> %v)
  ret void
}

; CHECK-LABEL: adds:
; GFX9: v_pk_add_f16 v0, v0, v2
; GFX9-NEXT: v_pk_add_f16 v1, v1, v3
; GFX9-NEXT: s_setpc_b64
define <3 x half> @adds(<3 x half> %a, <3 x half> %b) {
  %sum = fadd <3 x half> %a, %b
  ret <3 x half> %sum
}

; CHECK-LABEL: stores:
; GFX9: s_waitcnt
; GFX9-NEXT: global_store_dwordx2 v[0:1], v[2:3], off
; GFX9-NEXT: global_store_short v[0:1], v4, off offset:8
define void @stores(ptr addrspace(1) %p, <5 x i16> %v) {
  store <5 x i16> %v, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: extends:
; GFX9: v_lshlrev_b32_e32 v0, 16, v0
define float @extends(bfloat %x) {
  %wide = fpext bfloat %x to float
  ret float %wide
}

declare hidden void @takes_bfloats(<3 x bfloat>)

attributes #0 = { nounwind }
