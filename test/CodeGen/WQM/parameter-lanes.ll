; RUN: %gisel -mcpu=gfx1100 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1100 -quadrille-verify -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx1100 -quadrille-verify -O0 -filetype=obj %s -o %t

; An interpolation reads the whole quad of a parameter, so nothing may move that
; while a lane of the quad is off.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: {{^}}in_else:
; CHECK: lds_param_load [[P:v[0-9]+]]
; CHECK: v_interp_p10_f32 {{v[0-9]+}}, [[P]],
; CHECK: v_interp_p10_f32 {{v[0-9]+}}, [[P]],
define amdgpu_ps float @in_else(i32 inreg %m0, float %i, float %j, ptr addrspace(1) %p) {
e:
  %a = call float @llvm.amdgcn.lds.param.load(i32 0, i32 0, i32 %m0)
  %c = fcmp ogt float %i, 0.5
  br i1 %c, label %th, label %el
th:
  %x = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %i, float %a)
  store volatile float %x, ptr addrspace(1) %p
  br label %jo
el:
  %y = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %j, float %a)
  %z = call float @llvm.amdgcn.interp.inreg.p2(float %a, float %i, float %y)
  br label %jo
jo:
  %r = phi float [%x, %th], [%z, %el]
  ret float %r
}

; CHECK-LABEL: {{^}}after_kill:
; CHECK: lds_param_load [[P:v[0-9]+]]
; CHECK-NOT: scratch_store_b32 off, [[P]],
; CHECK: s_cbranch_scc0
; CHECK: v_interp_p10_f32 {{v[0-9]+}}, [[P]],
define amdgpu_ps float @after_kill(<8 x i32> inreg %im, <4 x i32> inreg %sa, i32 inreg %m0, float %i, float %j, ptr addrspace(1) %p) "amdgpu-num-vgpr"="12" {
  %a = call float @llvm.amdgcn.lds.param.load(i32 0, i32 0, i32 %m0)
  %x = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %i, float %a)
  %c = fcmp ogt float %x, 0.5
  call void @llvm.amdgcn.kill(i1 %c)
  %v0 = load volatile float, ptr addrspace(1) %p
  %v1 = load volatile float, ptr addrspace(1) %p
  %v2 = load volatile float, ptr addrspace(1) %p
  %v3 = load volatile float, ptr addrspace(1) %p
  %v4 = load volatile float, ptr addrspace(1) %p
  %v5 = load volatile float, ptr addrspace(1) %p
  %v6 = load volatile float, ptr addrspace(1) %p
  %v7 = load volatile float, ptr addrspace(1) %p
  %v8 = load volatile float, ptr addrspace(1) %p
  %v9 = load volatile float, ptr addrspace(1) %p
  %v10 = load volatile float, ptr addrspace(1) %p
  %v11 = load volatile float, ptr addrspace(1) %p
  %v12 = load volatile float, ptr addrspace(1) %p
  %v13 = load volatile float, ptr addrspace(1) %p
  %v14 = load volatile float, ptr addrspace(1) %p
  %v15 = load volatile float, ptr addrspace(1) %p
  %v16 = load volatile float, ptr addrspace(1) %p
  %v17 = load volatile float, ptr addrspace(1) %p
  %v18 = load volatile float, ptr addrspace(1) %p
  %v19 = load volatile float, ptr addrspace(1) %p
  store volatile float %v0, ptr addrspace(1) %p
  store volatile float %v1, ptr addrspace(1) %p
  store volatile float %v2, ptr addrspace(1) %p
  store volatile float %v3, ptr addrspace(1) %p
  store volatile float %v4, ptr addrspace(1) %p
  store volatile float %v5, ptr addrspace(1) %p
  store volatile float %v6, ptr addrspace(1) %p
  store volatile float %v7, ptr addrspace(1) %p
  store volatile float %v8, ptr addrspace(1) %p
  store volatile float %v9, ptr addrspace(1) %p
  store volatile float %v10, ptr addrspace(1) %p
  store volatile float %v11, ptr addrspace(1) %p
  store volatile float %v12, ptr addrspace(1) %p
  store volatile float %v13, ptr addrspace(1) %p
  store volatile float %v14, ptr addrspace(1) %p
  store volatile float %v15, ptr addrspace(1) %p
  store volatile float %v16, ptr addrspace(1) %p
  store volatile float %v17, ptr addrspace(1) %p
  store volatile float %v18, ptr addrspace(1) %p
  store volatile float %v19, ptr addrspace(1) %p
  %l = load volatile float, ptr addrspace(1) %p
  %y = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %l, float %a)
  store volatile float %y, ptr addrspace(1) %p
  %u = load volatile float, ptr addrspace(1) %p
  %t = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %im, <4 x i32> %sa, i1 false, i32 0, i32 0)
  ret float %t
}
