; RUN: not --crash %gisel -mcpu=gfx900 -quadrille-disable-rule=restarted-tuple,waterfall-inputs %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx900 -quadrille-disable-rule=waterfall-inputs -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx900 -filetype=obj %s -o %t

; Each access is a waterfall loop over a descriptor that one load has brought, with its offset.
; FAULT: No live subrange at use
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @copy(ptr addrspace(1) %pointers) {
  %to = load ptr addrspace(7), ptr addrspace(1) %pointers
  %next = getelementptr i8, ptr addrspace(1) %pointers, i32 256
  %from = load ptr addrspace(7), ptr addrspace(1) %next
  call void @llvm.memcpy(ptr addrspace(7) %to, ptr addrspace(7) %from, i32 37, i1 false)
  ret void
}
