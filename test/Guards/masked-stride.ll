; RUN: %gisel -mcpu=gfx1030 %s -o - -quadrille-disable-rule=masked-stride | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: sed s/i24/i4/g %s | not %gisel -mcpu=gfx1030 -o /dev/null 2>&1 | FileCheck %s --check-prefix=BITS

; BITS: error: {{.*}} a masked access needs elements of whole bytes
target triple = "amdgcn-amd-amdhsa"

; The third element is in bytes 6 to 8.
; FAULT-LABEL: load_third:
; FAULT: global_load_ubyte {{.*}} offset:10
; CHECK-LABEL: load_third:
; CHECK-DAG: global_load_ushort {{.*}} offset:6
; CHECK-DAG: global_load_ubyte {{.*}} offset:8
define i24 @load_third(ptr addrspace(1) %p) {
  %v = call <4 x i24> @llvm.masked.load(ptr addrspace(1) align 2 %p, <4 x i1> <i1 0, i1 0, i1 1, i1 0>, <4 x i24> zeroinitializer)
  %r = extractelement <4 x i24> %v, i32 2
  ret i24 %r
}

; CHECK-LABEL: store_second:
; CHECK-DAG: global_store_{{.*}} offset:3
; CHECK-DAG: global_store_{{.*}} offset:5
define void @store_second(ptr addrspace(1) %p, <2 x i24> %v) {
  call void @llvm.masked.store(<2 x i24> %v, ptr addrspace(1) align 2 %p, <2 x i1> <i1 0, i1 1>)
  ret void
}
