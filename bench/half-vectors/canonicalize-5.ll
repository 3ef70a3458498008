target triple = "amdgcn-amd-amdhsa"

define <5 x half> @canonicalize(<5 x half> %a) {
  %r = call <5 x half> @llvm.canonicalize(<5 x half> %a)
  ret <5 x half> %r
}
