; DEFINE: %{llc} = %gisel -mcpu=gfx1030 %s
; RUN: not %{llc} -quadrille-disable-rule=wide-descriptors -o %t 2>&1 | FileCheck %s --check-prefix=FAULT
; RUN: %{llc} -o - | FileCheck %s
; RUN: %{llc} -filetype=obj -o %t
; RUN: %gisel -mcpu=gfx900 -mattr=+xnack %s -filetype=obj -o %t

; The sample takes its image from one merged load, and its sampler from another.
target triple = "amdgcn-amd-amdpal"

; FAULT: ran out of registers

; CHECK-NOT: s_load_dwordx16
; CHECK-DAG: s_load_dwordx8 {{.*}}, s[0:1], 0x0
; CHECK-DAG: s_load_dwordx8 {{.*}}, s[0:1], 0x20
; CHECK-NOT: s_load_dwordx16
define amdgpu_ps float @main(ptr addrspace(4) inreg %one, ptr addrspace(4) inreg %two, float %x) "amdgpu-num-sgpr"="28" {
  %a = load <16 x i32>, ptr addrspace(4) %one
  %b = load <16 x i32>, ptr addrspace(4) %two
  %image.a = shufflevector <16 x i32> %a, <16 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %image.b = shufflevector <16 x i32> %b, <16 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %sampler.a = shufflevector <16 x i32> %a, <16 x i32> poison, <4 x i32> <i32 12, i32 13, i32 14, i32 15>
  %sampler.b = shufflevector <16 x i32> %b, <16 x i32> poison, <4 x i32> <i32 12, i32 13, i32 14, i32 15>
  %y = call float @llvm.amdgcn.image.sample.1d(i32 1, float %x, <8 x i32> %image.a, <4 x i32> %sampler.b, i1 false, i32 0, i32 0)
  %z = call float @llvm.amdgcn.image.sample.1d(i32 1, float %y, <8 x i32> %image.b, <4 x i32> %sampler.a, i1 false, i32 0, i32 0)
  ret float %z
}
