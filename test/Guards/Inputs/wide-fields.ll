; Without the guard, the compiler crashes on these.
target triple = "amdgcn-amd-amdhsa"

define i64 @wide(i64 %x, i32 %offset, i32 %width) {
  %r = call i64 @llvm.amdgcn.ubfe(i64 %x, i32 %offset, i32 %width)
  ret i64 %r
}

define i64 @wide_signed(i64 %x, i32 %offset, i32 %width) {
  %r = call i64 @llvm.amdgcn.sbfe(i64 %x, i32 %offset, i32 %width)
  ret i64 %r
}

define i64 @wide_uniform(i64 inreg %x, i32 inreg %offset, i32 inreg %width) {
  %r = call i64 @llvm.amdgcn.sbfe(i64 %x, i32 %offset, i32 %width)
  ret i64 %r
}

define i64 @dword(i64 %x, i32 %offset) {
  %r = call i64 @llvm.amdgcn.ubfe(i64 %x, i32 %offset, i32 32)
  ret i64 %r
}
