; RUN: %gisel -mcpu=gfx1030 -O0 -quadrille-verify -filetype=obj < %s -o %t

; A set.inactive that no whole-wave code reads is a plain copy. When its other operands are dropped,
; their live ranges must shrink too, or the machine verifier stops. Only -O0 shows this.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @plain_copy(ptr addrspace(8) inreg %buf, i32 %value) {
  %padded = call i32 @llvm.amdgcn.set.inactive.i32(i32 %value, i32 11)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %padded, ptr addrspace(8) %buf, i32 0, i32 0, i32 0)
  ret void
}
