; Counts the bright pixels of a column, and finds its darkest.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(ptr addrspace(8) inreg %in, ptr addrspace(8) inreg %out, i32 inreg %group, i32 inreg %width, i32 %thread) {
entry:
  br label %row
row:
  %at = phi i32 [ %thread, %entry ], [ %below, %row ]
  %y = phi i32 [ 0, %entry ], [ %nexty, %row ]
  %count = phi i32 [ 0, %entry ], [ %counted, %row ]
  %darkest = phi float [ 1.0, %entry ], [ %darker, %row ]
  %from = shl i32 %at, 2
  %pixel = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 %from, i32 0, i32 0)
  %bright = fcmp ogt float %pixel, 0.75
  %one = zext i1 %bright to i32
  %counted = add i32 %count, %one
  %darker = call float @llvm.minnum(float %darkest, float %pixel)
  %below = add i32 %at, %width
  %nexty = add i32 %y, 1
  %more = icmp ult i32 %nexty, %group
  br i1 %more, label %row, label %done
done:
  %to = shl i32 %thread, 3
  %beside = or disjoint i32 %to, 4
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %counted, ptr addrspace(8) %out, i32 %to, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(float %darker, ptr addrspace(8) %out, i32 %beside, i32 0, i32 0)
  ret void
}
