target triple = "amdgcn-amd-amdhsa"

define <3 x half> @select_min(<3 x half> %a, <3 x half> %b) {
  %less = fcmp nnan nsz olt <3 x half> %a, %b
  %r = select nnan nsz <3 x i1> %less, <3 x half> %a, <3 x half> %b
  ret <3 x half> %r
}
