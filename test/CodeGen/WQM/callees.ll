; RUN: %gisel -mcpu=gfx1030 -stop-after=quadrille-prepare-calls < %s | FileCheck %s --check-prefix=IR
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -O0 -filetype=obj %s -o %t
; RUN: %gisel -mcpu=gfx900 -quadrille-verify -filetype=obj %s -o %t

; Calls whose callee has a body.
target triple = "amdgcn-amd-amdpal"

define internal amdgpu_gfx float @look_up(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) noinline {
  %texel = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}

define internal amdgpu_gfx float @shade(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) noinline {
  %texel = call amdgpu_gfx float @look_up(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u)
  ret float %texel
}

; CHECK-LABEL: samples_two_calls_down:
; CHECK: s_wqm_b32
; CHECK: v_mul_f32
; CHECK-NOT: exec
; CHECK: s_swappc_b64
define amdgpu_ps float @samples_two_calls_down(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %square = fmul float %u, %u
  %texel = call amdgpu_gfx float @shade(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %square)
  ret float %texel
}

define internal amdgpu_gfx float @log_and_halve(ptr addrspace(1) %log, float %u) noinline {
entry:
  %mine = alloca float, addrspace(5)
  store volatile float %u, ptr addrspace(5) %mine
  store float %u, ptr addrspace(1) %log
  %half = fmul float %u, 0.5
  %large = fcmp ogt float %half, 1.0
  br i1 %large, label %again, label %done
again:
  %less = call amdgpu_gfx float @log_and_halve(ptr addrspace(1) %log, float %half)
  br label %done
done:
  %r = phi float [ %half, %entry ], [ %less, %again ]
  ret float %r
}

; CHECK-LABEL: log_and_halve.guarded:
; CHECK: s_and_saveexec_b32 {{s[0-9]+}}, s4
; CHECK-NOT: exec_lo
; CHECK: global_store_dword
; IR-LABEL: @needs_result(
; IR: [[LIVE:%[0-9]+]] = call i1 @llvm.amdgcn.live.mask()
; IR: [[MASK:%[0-9]+]] = call i32 @llvm.amdgcn.ballot.i32(i1 [[LIVE]])
; IR: @log_and_halve.guarded(ptr addrspace(1) %log, float %u, i32 inreg [[MASK]])
define amdgpu_ps float @needs_result(ptr addrspace(1) %log, float %u) {
  %x = call amdgpu_gfx float @log_and_halve(ptr addrspace(1) %log, float %u)
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

define internal amdgpu_gfx void @discard(i1 %keep) noinline {
  call void @llvm.amdgcn.wqm.demote(i1 %keep)
  ret void
}

; The shader's live mask has to learn of it.
; IR-LABEL: @callee_demotes(
; IR-NEXT: call void @llvm.amdgcn.wqm.demote(i1 %keep)
define amdgpu_ps void @callee_demotes(i1 %keep) {
  call amdgpu_gfx void @discard(i1 %keep)
  ret void
}

define internal amdgpu_gfx void @fill(ptr %out, float %u) noinline {
  store volatile float %u, ptr %out
  ret void
}

; Helpers store through a flat pointer only if it is private.
; IR-LABEL: @flat_result(
; IR: call i1 @llvm.amdgcn.is.private(ptr %flat)
; IR: store volatile float %u, ptr addrspace(5)
; IR: store volatile float %u, ptr %flat
define amdgpu_ps float @flat_result(float %u) {
  %out = alloca float, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %out to ptr
  call amdgpu_gfx void @fill(ptr %flat, float %u)
  %x = load volatile float, ptr addrspace(5) %out
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; IR-LABEL: define internal amdgpu_gfx float @log_and_halve.guarded(
; IR-NOT: br
; IR: store volatile float %u, ptr addrspace(5)
; IR: [[IS_LIVE:%[0-9]+]] = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 %live)
; IR-NEXT: br i1 [[IS_LIVE]]
; IR: store float %u, ptr addrspace(1) %log
; IR: @log_and_halve.guarded(ptr addrspace(1) %log, float %half, i32 inreg %live)
