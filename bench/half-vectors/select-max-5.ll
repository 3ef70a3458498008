target triple = "amdgcn-amd-amdhsa"

define <5 x half> @select_max(<5 x half> %a, <5 x half> %b) {
  %more = fcmp ogt <5 x half> %a, %b
  %r = select <5 x i1> %more, <5 x half> %a, <5 x half> %b
  ret <5 x half> %r
}
