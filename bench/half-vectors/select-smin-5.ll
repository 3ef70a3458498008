target triple = "amdgcn-amd-amdhsa"

define <5 x i16> @select_smin(<5 x i16> %a, <5 x i16> %b) {
  %less = icmp slt <5 x i16> %a, %b
  %r = select <5 x i1> %less, <5 x i16> %a, <5 x i16> %b
  ret <5 x i16> %r
}
