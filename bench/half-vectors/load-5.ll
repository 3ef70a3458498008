target triple = "amdgcn-amd-amdhsa"

define <5 x i16> @load(ptr addrspace(1) %p) {
  %r = load <5 x i16>, ptr addrspace(1) %p
  ret <5 x i16> %r
}
