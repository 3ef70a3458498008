; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; A scalar load can fault, also from a buffer.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: guarded:
; CHECK-NOT: s_buffer_load{{.*}}0x1000{{[04]}}
; CHECK: s_cbranch
define amdgpu_cs void @guarded(<4 x i32> inreg %buffer, ptr addrspace(1) %out) {
entry:
  %mode = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 0, i32 0)
  switch i32 %mode, label %done [ i32 1, label %one
                                  i32 2, label %two ]
one:
  %x = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 65536, i32 0)
  store volatile i32 %x, ptr addrspace(1) %out
  br label %done

two:
  %y = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 65540, i32 0)
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %y, ptr addrspace(1) %next
  br label %done

done:
  ret void
}

; Both ends are sure to be read, so what lies between them is mapped.
; CHECK-LABEL: both_ends:
; CHECK: s_buffer_load_dwordx4
define amdgpu_ps float @both_ends(<4 x i32> inreg %buffer) {
  %first = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 0)
  %last = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 12, i32 0)
  %sum = fadd float %first, %last
  ret float %sum
}

; CHECK-LABEL: three_dwords:
; CHECK-NOT: s_buffer_load_dwordx4
; CHECK: ; return
define amdgpu_ps float @three_dwords(<4 x i32> inreg %buffer) {
  %x = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 0)
  %y = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 4, i32 0)
  %z = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 8, i32 0)
  %r = call float @llvm.fma.f32(float %x, float %y, float %z)
  ret float %r
}

; The kill may end the wave.
; CHECK-LABEL: after_a_kill:
; CHECK: s_load_dword s
; CHECK: s_cbranch
; CHECK: s_load_dword s
define amdgpu_ps float @after_a_kill(ptr addrspace(4) inreg %p, float %v) {
  %x = load float, ptr addrspace(4) %p, align 4
  %keep = fcmp olt float %x, %v
  call void @llvm.amdgcn.kill(i1 %keep)
  %q = getelementptr i8, ptr addrspace(4) %p, i64 12
  %y = load float, ptr addrspace(4) %q, align 4
  ret float %y
}
