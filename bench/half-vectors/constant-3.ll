target triple = "amdgcn-amd-amdhsa"

define <3 x i16> @constant() {
  ret <3 x i16> <i16 1, i16 2, i16 3>
}
