target triple = "amdgcn-amd-amdhsa"

declare hidden <5 x half> @callee(<5 x half>)

define <5 x half> @pass_on(<5 x half> %a) {
  %r = call <5 x half> @callee(<5 x half> %a)
  ret <5 x half> %r
}
