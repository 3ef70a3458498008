target triple = "amdgcn-amd-amdhsa"

define <3 x i16> @select_umax(<3 x i16> %a, <3 x i16> %b) {
  %more = icmp ugt <3 x i16> %a, %b
  %r = select <3 x i1> %more, <3 x i16> %a, <3 x i16> %b
  ret <3 x i16> %r
}
