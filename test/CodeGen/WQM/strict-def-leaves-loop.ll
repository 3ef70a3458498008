; RUN: %gisel -mcpu=gfx1030 -quadrille-verify < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -quadrille-verify -filetype=obj %s -o %t

; %next leaves a divergent loop and then feeds strict.wwm. An add with every lane
; on would overwrite the lanes that have left.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: search:
; The pattern is an add inside a strict region, whose register a store reads.
; CHECK-NOT: s_or_saveexec_b32 {{s[0-9]+}}, -1{{[[:space:]]+}}v_add_nc_u32_e32 [[NEXT:v[0-9]+]], 4,{{[[:space:][:print:]]*}}global_store_dword v[{{[0-9:]+}}], [[NEXT]], off
define amdgpu_cs void @search(ptr addrspace(1) %out, i32 %end, i32 %start) {
entry:
  br label %loop

loop:
  %at = phi i32 [ %start, %entry ], [ %next, %loop ]
  %next = add i32 %at, 4
  %more = icmp ult i32 %next, %end
  br i1 %more, label %loop, label %exit

exit:
  %value = call i32 @llvm.amdgcn.set.inactive.i32(i32 %end, i32 0)
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %next, i32 %value)
  %shuffled = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %moved)
  store volatile i32 %next, ptr addrspace(1) %out
  store volatile i32 %shuffled, ptr addrspace(1) %out
  ret void
}
