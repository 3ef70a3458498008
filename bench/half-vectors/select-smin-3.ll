target triple = "amdgcn-amd-amdhsa"

define <3 x i16> @select_smin(<3 x i16> %a, <3 x i16> %b) {
  %less = icmp slt <3 x i16> %a, %b
  %r = select <3 x i1> %less, <3 x i16> %a, <3 x i16> %b
  ret <3 x i16> %r
}
