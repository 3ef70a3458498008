; Turns a block of four bytes and a scale into floats.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(ptr addrspace(8) inreg %in, ptr addrspace(8) inreg %out, i32 inreg %group, i32 inreg %width, i32 %thread) {
  %first = shl i32 %group, 6
  %block = add i32 %first, %thread
  %from = shl i32 %block, 3
  %next = or disjoint i32 %from, 4
  %to = shl i32 %block, 4
  %scale = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 %from, i32 0, i32 0)
  %bytes = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 %next, i32 0, i32 0)
  %down0 = lshr i32 %bytes, 0
  %byte0 = and i32 %down0, 255
  %real0 = uitofp i32 %byte0 to float
  %value0 = fmul float %real0, %scale
  %values0 = insertelement <4 x float> poison, float %value0, i32 0
  %down1 = lshr i32 %bytes, 8
  %byte1 = and i32 %down1, 255
  %real1 = uitofp i32 %byte1 to float
  %value1 = fmul float %real1, %scale
  %values1 = insertelement <4 x float> %values0, float %value1, i32 1
  %down2 = lshr i32 %bytes, 16
  %byte2 = and i32 %down2, 255
  %real2 = uitofp i32 %byte2 to float
  %value2 = fmul float %real2, %scale
  %values2 = insertelement <4 x float> %values1, float %value2, i32 2
  %down3 = lshr i32 %bytes, 24
  %byte3 = and i32 %down3, 255
  %real3 = uitofp i32 %byte3 to float
  %value3 = fmul float %real3, %scale
  %values3 = insertelement <4 x float> %values2, float %value3, i32 3
  call void @llvm.amdgcn.raw.ptr.buffer.store(<4 x float> %values3, ptr addrspace(8) %out, i32 %to, i32 0, i32 0)
  ret void
}
