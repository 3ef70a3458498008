; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t
; RUN: %gisel -mcpu=gfx1030 -O0 -filetype=obj < %s -o %t

; Debug values must not stop the compile. They need no register bank, and they have no slot index,
; which matters when one sits where the mode changes.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @with_debug_info(<8 x i32> inreg %img, <4 x i32> inreg %smp, ptr addrspace(8) inreg %buf, float %u) !dbg !3 {
    #dbg_value(float %u, !6, !DIExpression(), !8)
  %v = fmul float %u, %u, !dbg !8
    #dbg_value(float %v, !6, !DIExpression(), !8)
  %a = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0), !dbg !8
    #dbg_value(float %a, !6, !DIExpression(), !8)
  %w = fadd float %a, 1.0, !dbg !8
    #dbg_value(float %w, !6, !DIExpression(), !8)
  %all = call float @llvm.amdgcn.strict.wwm.f32(float %w), !dbg !8
    #dbg_value(float %all, !6, !DIExpression(), !8)
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %all, ptr addrspace(8) %buf, i32 0, i32 0, i32 0), !dbg !8
  ret float %a, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "shader.frag", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "with_debug_info", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !7)
!7 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!8 = !DILocation(line: 2, scope: !3)

; CHECK: s_or_saveexec_b32
; CHECK: image_sample
; CHECK: buffer_store_dword
