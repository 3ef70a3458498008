target triple = "amdgcn-amd-amdhsa"

define <3 x half> @second(<3 x half> %a, <3 x half> %b) {
  ret <3 x half> %b
}
