; DEFINE: %{check} = %bin/quadrille-check %s -mattr=+wavefrontsize64
; RUN: not %{check} -mcpu=gfx1030 -quadrille-disable-rule=wide-literal | FileCheck %s --check-prefix=FAULT
; RUN: %{check} -mcpu=gfx1030 -verify-machineinstrs
; RUN: %{check} -mcpu=gfx900 -verify-machineinstrs -O1
; RUN: %{check} -mcpu=gfx1200 -verify-machineinstrs -O0
; RUN: %gisel -mcpu=gfx900 < %s | FileCheck %s

; FAULT: wrong
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: every_eighth:
; CHECK-COUNT-2: s_mov_b32 {{.*}}, 0x1010101
define amdgpu_cs void @every_eighth(ptr addrspace(1) %p) {
  %on = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 u0x0101010101010101)
  br i1 %on, label %write, label %done
write:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; A literal is not sign-extended.
; CHECK-LABEL: all_but_eight:
; CHECK: s_mov_b32 {{.*}}, -1
define amdgpu_cs void @all_but_eight(ptr addrspace(1) %p) {
  %on = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 -256)
  br i1 %on, label %write, label %done
write:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: low_lanes:
; CHECK: s_mov_b64 {{.*}}, 0x1010101{{$}}
define amdgpu_cs void @low_lanes(ptr addrspace(1) %p) {
  %on = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 u0x01010101)
  br i1 %on, label %write, label %done
write:
  store i32 1, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
