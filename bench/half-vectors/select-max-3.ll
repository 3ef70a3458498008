target triple = "amdgcn-amd-amdhsa"

define <3 x half> @select_max(<3 x half> %a, <3 x half> %b) {
  %more = fcmp ogt <3 x half> %a, %b
  %r = select <3 x i1> %more, <3 x half> %a, <3 x half> %b
  ret <3 x half> %r
}
