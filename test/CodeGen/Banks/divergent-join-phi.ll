; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Both inputs of the phi are uniform, but which one a lane gets depends on a divergent branch. Stock
; GlobalISel keeps the phi in an SGPR, so every lane gets the product if any lane took the branch.
; Right: the phi is in a VGPR, written inside the branch, before EXEC is restored.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: pick_per_lane:
; CHECK: {{v_cmpx|saveexec}}
; CHECK: {{v_mov_b32|v_mul_lo_u32}}
; CHECK: s_or_b32 exec_lo
define amdgpu_ps float @pick_per_lane(i32 inreg %a, i32 inreg %b, float %u) {
entry:
  %high = fcmp ogt float %u, 0.5
  br i1 %high, label %scale, label %join
scale:
  %product = mul i32 %a, %b
  call void asm sideeffect "", ""() ; keeps the branch from becoming a select
  br label %join
join:
  %picked = phi i32 [ %a, %entry ], [ %product, %scale ]
  %result = bitcast i32 %picked to float
  ret float %result
}
