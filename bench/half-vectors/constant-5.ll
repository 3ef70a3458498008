target triple = "amdgcn-amd-amdhsa"

define <5 x i16> @constant() {
  ret <5 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5>
}
