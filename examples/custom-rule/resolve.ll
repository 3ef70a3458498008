; Reads sample 0 of a multisampled image, which FirstSample makes a plain load.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @resolve(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.2dmsaa(i32 15, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 0, i32 0)
  ret <4 x float> %texel
}
