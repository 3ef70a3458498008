target triple = "amdgcn-amd-amdhsa"

define <5 x half> @select_min(<5 x half> %a, <5 x half> %b) {
  %less = fcmp nnan nsz olt <5 x half> %a, %b
  %r = select nnan nsz <5 x i1> %less, <5 x half> %a, <5 x half> %b
  ret <5 x half> %r
}
