; RUN: not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=lost-debug-value < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FAULT
; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o %t

; The negation becomes a modifier of the multiply.
target triple = "amdgcn-amd-amdpal"

; FAULT: Bad machine code: Generic virtual register use cannot be undef
; FAULT: instruction: DBG_VALUE undef

; CHECK: DEBUG_VALUE: f:minus <- undef
; CHECK: v_mul_f32_e64 v0, -v0, v1
define amdgpu_ps float @f(float %x, float %y) !dbg !3 {
  %minus = fneg float %x, !dbg !5
    #dbg_value(float %minus, !4, !DIExpression(), !5)
  %product = fmul float %minus, %y, !dbg !5
  ret float %product, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "shader.frag", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "minus", scope: !3, type: !6)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
