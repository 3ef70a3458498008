; RUN: %check-rule -mcpu=gfx1030

; No lane is off, so each permute can be part of its maximum.
target triple = "amdgcn-amd-amdpal"

; CHECK: v_max_i32_dpp {{.*}} quad_perm:[1,0,3,2]
; CHECK: v_max_i32_dpp {{.*}} row_mirror
; CHECK-NOT: v_mov_b32
; CHECK: v_permlanex16_b32
define amdgpu_ps float @f(i32 %x) {
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 -100)
  %next = call i32 @llvm.amdgcn.update.dpp(i32 %all, i32 %all, i32 177, i32 15, i32 15, i1 false)
  %pair = call i32 @llvm.smax(i32 %all, i32 %next)
  %mirrored = call i32 @llvm.amdgcn.update.dpp(i32 -100, i32 %pair, i32 320, i32 15, i32 15, i1 false)
  %four = call i32 @llvm.smax(i32 %pair, i32 %mirrored)
  %far = call i32 @llvm.amdgcn.permlanex16(i32 %four, i32 %four, i32 0, i32 0, i1 true, i1 false)
  %eight = call i32 @llvm.smax(i32 %four, i32 %far)
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %eight)
  %float = sitofp i32 %result to float
  ret float %float
}
