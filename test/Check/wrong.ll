; Folding a negative level changes which texel is read, so it is off by default.
; RUN: %check %s -mcpu=gfx1030 | FileCheck %s --check-prefix=RIGHT
; RIGHT: exit 0

; RUN: %check %s -mcpu=gfx1030 -quadrille-fold-negative-lod -blame > %t.first
; RUN: FileCheck %s < %t.first
; CHECK: @it's: wrong: lane {{[0-9]+}}: the result is 0x{{[0-9a-f]+}} ({{.*}}), and should be 0x{{[0-9a-f]+}} ({{.*}})
; CHECK-NEXT: EXEC = 0x
; CHECK: %u = 0x{{[0-9a-f]+}} (
; CHECK: to repeat: {{.*}}quadrille-check{{.*}}wrong.ll{{.*}} -mcpu=gfx1030
; CHECK-NEXT: blame: it is right without the fold zero-lod; stock GlobalISel is right
; CHECK: @plain: right
; CHECK-NEXT: exit 1

; The command that it prints gives the same finding.
; RUN: sed -n 's/^  to repeat: //p' %t.first > %t.sh
; RUN: not env -u LD_PRELOAD sh %t.sh > %t.second
; RUN: grep -v 'plain\|^exit' %t.first | diff - %t.second

; RUN: not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-fold-negative-lod -json > %t.json
; RUN: python3 -m json.tool --sort-keys %t.json | FileCheck %s --check-prefix=JSON
; JSON: "wrong": 1
; JSON: "name": "it's"
; JSON: "verdict": "wrong"
; JSON: "name": "plain"
; JSON: "verdict": "right"

; The exit status makes it a test for llvm-reduce.
; RUN: printf '#!/bin/sh\n"$@"; test $? = 1\n' > %t.test && chmod +x %t.test
; RUN: env -u LD_PRELOAD llvm-reduce %s -o %t.reduced --delta-passes=functions,instructions \
; RUN:   --test=%t.test --test-arg=%build/bin/quadrille-check --test-arg=-mcpu=gfx1030 \
; RUN:   --test-arg=-quadrille-fold-negative-lod
; RUN: FileCheck %s --check-prefix=REDUCED --implicit-check-not=fmul < %t.reduced
; REDUCED: image.sample.l.1d

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @"it's"(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u) {
  %twice = fmul float %u, 2.0
  %texel = call float @llvm.amdgcn.image.sample.l.1d.f32.f32(i32 1, float %twice, float -1.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}

define amdgpu_ps float @plain(float %u) {
  %square = fmul float %u, %u
  ret float %square
}
