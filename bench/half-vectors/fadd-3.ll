target triple = "amdgcn-amd-amdhsa"

define <3 x half> @fadd(<3 x half> %a, <3 x half> %b) {
  %r = fadd <3 x half> %a, %b
  ret <3 x half> %r
}
