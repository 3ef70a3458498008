target triple = "amdgcn-amd-amdhsa"

define <5 x i16> @select_umax(<5 x i16> %a, <5 x i16> %b) {
  %more = icmp ugt <5 x i16> %a, %b
  %r = select <5 x i1> %more, <5 x i16> %a, <5 x i16> %b
  ret <5 x i16> %r
}
