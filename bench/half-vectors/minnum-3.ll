target triple = "amdgcn-amd-amdhsa"

define <3 x half> @minnum(<3 x half> %a, <3 x half> %b) {
  %r = call nnan <3 x half> @llvm.minnum(<3 x half> %a, <3 x half> %b)
  ret <3 x half> %r
}
