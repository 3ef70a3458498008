target triple = "amdgcn-amd-amdhsa"

define <5 x half> @fadd(<5 x half> %a, <5 x half> %b) {
  %r = fadd <5 x half> %a, %b
  ret <5 x half> %r
}
