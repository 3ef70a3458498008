; RUN: rm -rf %t.dir
; RUN: %gisel -mcpu=gfx1030 -pass-remarks-analysis=quadrille -quadrille-wqm-dot=%t.dir %s -o %t 2>&1 | FileCheck %s
; RUN: cat %t.dir/_*.dot | FileCheck %s --check-prefix=DOT
; RUN: not %gisel -mcpu=gfx1030 -quadrille-wqm-dot=%s/dir %s -o %t 2>&1 | FileCheck %s --check-prefix=ERROR

; CHECK: remark: shader.frag:3:0: {{[0-9]+}} instructions run in WQM for the derivative in image_sample at shader.frag:7
; DOT: @/../a&lt;b&gt;&quot;\\</td>
; DOT: bgcolor="#ffd9a0">{{.*}}V_MUL_F32
; DOT: bgcolor="#d5efd0">{{.*}}IMAGE_SAMPLE
; ERROR: cannot write {{.*}}: Not a directory

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @"/../a<b>\22\5C"(<8 x i32> inreg %img, <4 x i32> inreg %smp, float %u) !dbg !3 {
  %v = fmul float %u, %u, !dbg !DILocation(line: 3, scope: !3)
  %a = call float @llvm.amdgcn.image.sample.1d(i32 1, float %v, <8 x i32> %img, <4 x i32> %smp, i1 false, i32 0, i32 0), !dbg !DILocation(line: 7, scope: !3)
  ret float %a
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "shader.frag", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
