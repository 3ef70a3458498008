; DEFINE: %{llc} = %gisel -mcpu=gfx1030 %s -filetype=obj -o %t
; RUN: not --crash %{llc} -quadrille-disable-rule=strict-registers 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: not %{llc} 2>&1 | FileCheck %s
; RUN: not %{llc} -O0 2>&1 | FileCheck %s

; Calls keep v40 and up, so one strict value fits and two do not.
target triple = "amdgcn-amd-amdpal"

declare amdgpu_gfx void @callee()

; FAULT: Running pass 'SI Pre-allocate WWM Registers'
; CHECK: error: {{.*}} ran out of VGPRs for the values of strict WQM or WWM code
define amdgpu_cs void @main(ptr addrspace(1) inreg %p) "amdgpu-num-vgpr"="41" {
  %a = load volatile float, ptr addrspace(1) %p
  %b = load volatile float, ptr addrspace(1) %p
  call amdgpu_gfx void @callee()
  %c = load volatile float, ptr addrspace(1) %p
  %ac = fmul float %a, %c
  %sum = fadd float %ac, %b
  %r = call float @llvm.amdgcn.strict.wwm(float %sum)
  store float %r, ptr addrspace(1) %p
  ret void
}
