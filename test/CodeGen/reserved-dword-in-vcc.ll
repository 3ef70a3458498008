; RUN: %gisel -mcpu=gfx900 %s -filetype=obj -o %t

; The first load lands in VCC. Were the multiply to keep it alive, that would count as a second SGPR.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(4) %p, ptr addrspace(4) %q) {
  %pair = load volatile <2 x i32>, ptr addrspace(4) %p
  %factor = load volatile i32, ptr addrspace(4) %q
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %product = mul i32 %thread, %factor
  store volatile i32 %product, ptr addrspace(1) %out
  %low = extractelement <2 x i32> %pair, i32 0
  call void asm sideeffect "; $0", "{vcc_lo}"(i32 %low)
  ret void
}
