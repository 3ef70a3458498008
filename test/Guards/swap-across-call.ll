; RUN: %if llvm-23 %{ not %bin/quadrille-check %s -mcpu=gfx900 -quadrille-disable-rule=swap-across-call | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs

; An argument of the second call is saved ahead of the first.
; FAULT: wrong
target triple = "amdgcn-amd-amdhsa"

define { <2 x i16>, <2 x i24> } @callee(<2 x i24> %v0, <2 x i16> %v2) #0 {
entry:
  %v3 = insertvalue { <2 x i16>, <2 x i24> } poison, <2 x i16> %v2, 0
  %v4 = insertvalue { <2 x i16>, <2 x i24> } %v3, <2 x i24> %v0, 1
  ret { <2 x i16>, <2 x i24> } %v4
}

define { i16, <2 x i24>, <2 x i16>, <2 x i16>, <2 x i24> } @main(<2 x i24> %v2, <2 x i16> %v3, <2 x i24> %v7, <2 x i16> %v11) {
entry:
  %v4 = call { <2 x i16>, <2 x i24> } @callee(<2 x i24> %v2, <2 x i16> %v3)
  %v5 = extractvalue { <2 x i16>, <2 x i24> } %v4, 0
  %v6 = extractvalue { <2 x i16>, <2 x i24> } %v4, 1
  %v8 = call { <2 x i16>, <2 x i24> } @callee(<2 x i24> %v7, <2 x i16> %v5)
  %v10 = extractvalue { <2 x i16>, <2 x i24> } %v8, 1
  %v12 = call { <2 x i16>, <2 x i24> } @callee(<2 x i24> %v10, <2 x i16> %v11)
  %v14 = extractvalue { <2 x i16>, <2 x i24> } %v12, 1
  %v16 = insertvalue { i16, <2 x i24>, <2 x i16>, <2 x i16>, <2 x i24> } poison, <2 x i24> %v6, 1
  %v19 = insertvalue { i16, <2 x i24>, <2 x i16>, <2 x i16>, <2 x i24> } %v16, <2 x i24> %v14, 4
  ret { i16, <2 x i24>, <2 x i16>, <2 x i16>, <2 x i24> } %v19
}

attributes #0 = { noinline }
