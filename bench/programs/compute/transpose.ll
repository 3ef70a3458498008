; Each workgroup writes 64 elements of a row to a column.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(ptr addrspace(8) inreg %in, ptr addrspace(8) inreg %out, i32 inreg %group, i32 inreg %width, i32 %thread) {
  %groups = lshr i32 %width, 6
  %row = udiv i32 %group, %groups
  %part = urem i32 %group, %groups
  %start = shl i32 %part, 6
  %column = add i32 %start, %thread
  %rowstart = mul i32 %row, %width
  %source = add i32 %rowstart, %column
  %from = shl i32 %source, 2
  %value = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 %from, i32 0, i32 0)
  %columnstart = mul i32 %column, %width
  %target = add i32 %columnstart, %row
  %to = shl i32 %target, 2
  call void @llvm.amdgcn.raw.ptr.buffer.store(float %value, ptr addrspace(8) %out, i32 %to, i32 0, i32 0)
  ret void
}
