; Wherever a pipeline is cut, its two halves give the code of the whole, or
; there is an error that says why not.

; DEFINE: %{llc} = %gisel -mcpu=gfx1030
; RUN: %{llc} %s -o - | grep -P '^\t[a-z]' > %t.whole

; DEFINE: %{at} = before=irtranslator
; DEFINE: %{resume} = %{llc} -stop-%{at} %s -o %t.mir && \
; DEFINE:   FileCheck %s --check-prefix=WHOLE --implicit-check-not=fake.use < %t.mir && \
; DEFINE:   %{llc} -start-%{at} %t.mir -o - | grep -P '^\t[a-z]' | diff - %t.whole
; WHOLE-COUNT-2: tail call <3 x bfloat> @step
; WHOLE-NOT: failedISel: true
; RUN: %{resume}
; REDEFINE: %{at} = before=irtranslator,0
; RUN: %{resume}
; REDEFINE: %{at} = after=stack-protector,0
; RUN: %{resume}
; REDEFINE: %{at} = after=verify,1
; RUN: %{resume}
; REDEFINE: %{at} = after=irtranslator
; RUN: %{resume}
; REDEFINE: %{at} = after=amdgpu-global-isel-divergence-lowering
; RUN: %{resume}
; REDEFINE: %{at} = before=%first-bank-pass
; RUN: %{resume}
; REDEFINE: %{at} = before=quadrille-merge-guard
; RUN: %{resume}

; A module pass between the two that hide and restore the calls:
; RUN: %{llc} -debugify-and-strip-all-safe -stop-after=irtranslator %s -o - | FileCheck %s --check-prefix=WHOLE

; RUN: not %{llc} -stop-after=quadrille-hide-boundaries %s -o - 2>&1 | FileCheck %s --check-prefix=HIDDEN
; RUN: not %{llc} -stop-before=quadrille-call-lowering,0 %s -o - 2>&1 | FileCheck %s --check-prefix=HIDDEN
; RUN: not %{llc} -stop-after=quadrille-hide-from-regbankselect %s -o - 2>&1 | FileCheck %s --check-prefix=HIDDEN
; HIDDEN: a function is incomplete between {{.*}}; stop before {{irtranslator|.*regbankselect}} or after

; RUN: not %{llc} -start-before=quadrille-combiner %s -o - 2>&1 | FileCheck %s --check-prefix=INSERTED
; RUN: not %{llc} -start-after=quadrille-merge-guard -stop-after=greedy %s -o - 2>&1 | FileCheck %s --check-prefix=INSERTED
; RUN: not %llc -start-before=quadrille-combiner %s -o - 2>&1 | FileCheck %s --check-prefix=INSERTED
; INSERTED: LLVM cannot start at a pass that Quadrille inserts

; RUN: not %{llc} -start-before=si-load-store-opt %s -o - 2>&1 | FileCheck %s --check-prefix=STAND-IN
; STAND-IN: inserts this pass after quadrille-merge-guard; start before that

; RUN: not %{llc} -start-before=quadrille-merge-guard,1 %s -o - 2>&1 | FileCheck %s --check-prefix=ABSENT
; RUN: not %{llc} -start-before=si-wqm %s -o - 2>&1 | FileCheck %s --check-prefix=ABSENT
; RUN: not %{llc} -stop-after=quadrille-combiner,1 %s -o - 2>&1 | FileCheck %s --check-prefix=ABSENT
; RUN: not %{llc} -stop-after=quadrille-combiner -quadrille-disable=combiner %s -o - 2>&1 | FileCheck %s --check-prefix=ABSENT
; ABSENT: this pipeline does not run that pass

target triple = "amdgcn-amd-amdhsa"

define <3 x bfloat> @first(<3 x bfloat> %v) {
  %r = tail call <3 x bfloat> @step(<3 x bfloat> %v)
  ret <3 x bfloat> %r
}

define <3 x bfloat> @second() {
  %r = tail call <3 x bfloat> @step(<3 x bfloat> splat (bfloat 1.0))
  ret <3 x bfloat> %r
}

declare hidden <3 x bfloat> @step(<3 x bfloat>)
