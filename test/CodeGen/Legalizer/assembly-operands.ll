; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx900 -O0 -filetype=obj %s -o %t
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: constants:
; CHECK: // -16 0x8000 0xffffffff{{$}}
define void @constants() {
  call void asm sideeffect "// $0 $1 $2", "I,J,C"(i32 -16, i16 -32768, i64 4294967295)
  ret void
}

; CHECK-LABEL: wide_constant:
; CHECK: // 5
define void @wide_constant() {
  call void asm sideeffect "// $0", "n"(i128 5)
  ret void
}

; CHECK-LABEL: resource:
; CHECK: // s[{{[0-9]+:[0-9]+}}]
define ptr addrspace(8) @resource(ptr addrspace(8) inreg %buffer) {
  %r = call ptr addrspace(8) asm "// $0", "=s,0"(ptr addrspace(8) %buffer)
  ret ptr addrspace(8) %r
}

; CHECK-LABEL: two_results:
; CHECK: // v{{[0-9]+}} v[{{[0-9]+:[0-9]+}}]
define { <2 x bfloat>, i128 } @two_results() {
  %r = call { <2 x bfloat>, i128 } asm "// $0 $1", "=v,=v"()
  ret { <2 x bfloat>, i128 } %r
}
