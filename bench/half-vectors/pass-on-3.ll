target triple = "amdgcn-amd-amdhsa"

declare hidden <3 x half> @callee(<3 x half>)

define <3 x half> @pass_on(<3 x half> %a) {
  %r = call <3 x half> @callee(<3 x half> %a)
  ret <3 x half> %r
}
