; RUN: %gisel -mcpu=gfx1030 %s -o - -quadrille-disable-rule=masked-stride | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: %gisel -mcpu=gfx942 -O0 %s -filetype=obj -o /dev/null

; The checker has no model of masked accesses.
target triple = "amdgcn-amd-amdhsa"

; The third element is in bytes 6 to 8.
; FAULT-LABEL: load_third:
; FAULT: global_load_ushort {{.*}} offset:8
; CHECK-LABEL: load_third:
; CHECK-DAG: global_load_{{.*}} offset:6
; CHECK-DAG: global_load_ubyte {{.*}} offset:8
define i24 @load_third(ptr addrspace(1) %p) {
  %v = call <4 x i24> @llvm.masked.load(ptr addrspace(1) align 2 %p, <4 x i1> <i1 0, i1 0, i1 1, i1 0>, <4 x i24> zeroinitializer)
  %r = extractelement <4 x i24> %v, i32 2
  ret i24 %r
}

; The fourth is the high half of byte 1, whose low half stays.
; CHECK-LABEL: store_fourth:
; CHECK: global_load_ubyte {{.*}} offset:1
; CHECK: global_store_byte {{.*}} offset:1
; CHECK-NOT: global_store
; CHECK: s_setpc_b64
define void @store_fourth(ptr addrspace(1) %p, <4 x i4> %v) {
  call void @llvm.masked.store(<4 x i4> %v, ptr addrspace(1) align 2 %p, <4 x i1> <i1 0, i1 0, i1 0, i1 1>)
  ret void
}

define <3 x i1> @any_bits(ptr addrspace(1) %p, <3 x i1> %mask, <3 x i1> %other) {
  %r = call <3 x i1> @llvm.masked.load(ptr addrspace(1) %p, <3 x i1> %mask, <3 x i1> %other)
  call void @llvm.masked.store(<3 x i1> %other, ptr addrspace(1) %p, <3 x i1> %r)
  ret <3 x i1> %r
}
