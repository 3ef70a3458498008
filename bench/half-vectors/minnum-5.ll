target triple = "amdgcn-amd-amdhsa"

define <5 x half> @minnum(<5 x half> %a, <5 x half> %b) {
  %r = call nnan <5 x half> @llvm.minnum(<5 x half> %a, <5 x half> %b)
  ret <5 x half> %r
}
