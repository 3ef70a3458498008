; RUN: %gisel -mcpu=gfx1100 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -quadrille-verify -filetype=obj %s -o %t

; An entry of a jump table is not the function that the table begins with.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx float @table(float)

; CHECK: s_movk_i32 [[OFFSET:s[0-9]+]], 0x100
; CHECK: s_add_u32 {{.*}}, table@abs32@lo, [[OFFSET]]
; CHECK: s_swappc_b64
define amdgpu_ps float @main(float %x) {
  %entry = getelementptr i8, ptr @table, i64 256
  %r = call amdgpu_gfx float %entry(float %x)
  ret float %r
}
