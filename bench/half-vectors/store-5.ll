target triple = "amdgcn-amd-amdhsa"

define void @store(ptr addrspace(1) %p, <5 x i16> %a) {
  store <5 x i16> %a, ptr addrspace(1) %p
  ret void
}
