; RUN: %gisel -mcpu=gfx1200 < %s | FileCheck %s

; The guards leave the merges that give the right texels.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: one_dimension:
; CHECK: image_load {{.*}} dmask:0x3
; CHECK-NOT: image_load
define amdgpu_ps float @one_dimension(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %r = call float @llvm.amdgcn.image.load.2d(i32 1, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %g = call float @llvm.amdgcn.image.load.2d(i32 2, i32 %x, i32 %y, <8 x i32> %img, i32 0, i32 0)
  %sum = fadd float %r, %g
  ret float %sum
}

; CHECK-LABEL: one_channel:
; CHECK: image_msaa_load {{.*}} dmask:0x4
; CHECK-NOT: image_
define amdgpu_ps float @one_channel(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa(i32 4, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa(i32 4, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 0, i32 0)
  %sum = fadd float %a, %b
  ret float %sum
}

; An image_msaa_load has no status for each sample.
; CHECK-LABEL: with_status:
; CHECK-COUNT-2: image_load {{.*}} tfe
define amdgpu_ps void @with_status(<8 x i32> inreg %img, i32 %x, i32 %y) {
  %a = call {float, i32} @llvm.amdgcn.image.load.2dmsaa(i32 4, i32 %x, i32 %y, i32 0, <8 x i32> %img, i32 1, i32 0)
  %b = call {float, i32} @llvm.amdgcn.image.load.2dmsaa(i32 4, i32 %x, i32 %y, i32 1, <8 x i32> %img, i32 1, i32 0)
  store volatile {float, i32} %a, ptr addrspace(3) null
  store volatile {float, i32} %b, ptr addrspace(3) null
  ret void
}
