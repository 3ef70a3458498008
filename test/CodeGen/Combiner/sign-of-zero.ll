; RUN: %gisel -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %gisel -mcpu=gfx1030 -filetype=obj < %s -o /dev/null

; Only a compare reads the first x * 2, but machine-cse merges the second into
; it. An output modifier would turn -0 into +0 ahead of the reciprocal.
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: reciprocal:
; CHECK-NOT: mul:2
; CHECK: v_rcp_f32
define amdgpu_ps float @reciprocal(float %a, float %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %x = fmul float %a, %b
  %v0 = insertelement <2 x float> poison, float %x, i32 0
  %v = insertelement <2 x float> %v0, float %b, i32 1
  %twice = fmul <2 x float> %v, splat (float 2.0)
  %left = extractelement <2 x float> %twice, i32 0
  %right = extractelement <2 x float> %twice, i32 1
  %c = fcmp ole float %left, %right
  br i1 %c, label %then, label %done

then:
  %again = fmul float %x, 2.0
  %r = call float @llvm.amdgcn.rcp.f32(float %again)
  call void asm sideeffect "", ""()
  br label %done

done:
  %result = phi float [ %r, %then ], [ 1.0, %entry ]
  ret float %result
}
