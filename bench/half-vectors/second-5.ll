target triple = "amdgcn-amd-amdhsa"

define <5 x half> @second(<5 x half> %a, <5 x half> %b) {
  ret <5 x half> %b
}
