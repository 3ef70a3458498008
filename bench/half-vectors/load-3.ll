target triple = "amdgcn-amd-amdhsa"

define <3 x i16> @load(ptr addrspace(1) %p) {
  %r = load <3 x i16>, ptr addrspace(1) %p
  ret <3 x i16> %r
}
