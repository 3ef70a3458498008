target triple = "amdgcn-amd-amdhsa"

define <5 x half> @maxnum(<5 x half> %a, <5 x half> %b) {
  %r = call nnan <5 x half> @llvm.maxnum(<5 x half> %a, <5 x half> %b)
  ret <5 x half> %r
}
