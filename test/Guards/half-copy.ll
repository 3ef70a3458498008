; RUN: %gisel -mcpu=gfx1100 -quadrille-disable-rule=half-copy < %s | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -filetype=obj < %s -o /dev/null

; The bytes to swap are those of the second dword of the merged load.
; FAULT: s_buffer_load_b64 s[0:1]
; FAULT: v_perm_b32 v0, 0, s0,

; CHECK: s_buffer_load_b64 s[0:1]
; CHECK-NOT: s0
; CHECK: {{v_.*, s1}}
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps { i32, float } @main(<4 x i32> inreg %constants) {
  %first = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %constants, i32 0, i32 0)
  %second = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %constants, i32 4, i32 0)
  %low = trunc i32 %second to i16
  %swapped = call i16 @llvm.bswap.i16(i16 %low)
  %wide = zext i16 %swapped to i32
  %bits = bitcast i32 %wide to float
  %one = insertvalue { i32, float } zeroinitializer, i32 %first, 0
  %both = insertvalue { i32, float } %one, float %bits, 1
  ret { i32, float } %both
}
