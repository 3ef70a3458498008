target triple = "amdgcn-amd-amdhsa"

define <3 x half> @canonicalize(<3 x half> %a) {
  %r = call <3 x half> @llvm.canonicalize(<3 x half> %a)
  ret <3 x half> %r
}
