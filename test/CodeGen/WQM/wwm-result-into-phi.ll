; RUN: %gisel -mcpu=gfx90a -quadrille-verify -filetype=obj %s -o %t

; The phi gets a class that has AGPRs, which no v_mov can write.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(ptr addrspace(1) inreg %table, ptr addrspace(1) %out, i32 %pick, i32 %kept) {
entry:
  %wanted = icmp ult i32 %pick, 9
  br i1 %wanted, label %swap, label %done

swap:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %place = getelementptr i32, ptr addrspace(1) %table, i32 %lane
  %own = load i32, ptr addrspace(1) %place
  %other = call i32 @llvm.amdgcn.ds.swizzle(i32 %own, i32 1055)
  %whole = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %other)
  br label %done

done:
  %result = phi i32 [ %whole, %swap ], [ %kept, %entry ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
