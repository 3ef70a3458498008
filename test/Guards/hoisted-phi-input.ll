; RUN: %if llvm-22 %{ not %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable-rule=hoisted-phi-input | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %if llvm-22 %{ %gisel -mcpu=gfx1030 < %s -O0 -stop-after=quadrille-structurizer-guard | FileCheck %s %}

; Two ways lead to %take, and one of them passes the way to %end.
target triple = "amdgcn-amd-amdpal"

; FAULT: wrong
; CHECK-LABEL: @main(
; CHECK: bitcast float %frozen to float
define amdgpu_ps float @main(i32 inreg %n, float %x, float %y) {
entry:
  %low = and i32 %n, 3
  switch i32 %low, label %end [ i32 3, label %take
                                i32 0, label %take ]

take:
  %frozen = freeze float %x
  br label %end

end:
  %result = phi float [ %frozen, %take ], [ %y, %entry ]
  ret float %result
}

define amdgpu_gfx float @member(i32 %n, { float, float } %x, float %y) {
entry:
  %low = and i32 %n, 3
  switch i32 %low, label %end [ i32 3, label %take
                                i32 0, label %take ]

take:
  %second = extractvalue { float, float } %x, 1
  br label %end

end:
  %result = phi float [ %second, %take ], [ %y, %entry ]
  ret float %result
}

; CHECK-LABEL: @plain(
; CHECK-NOT: bitcast
define amdgpu_ps float @plain(i32 %n, float %x, float %y) {
entry:
  %odd = trunc i32 %n to i1
  br i1 %odd, label %then, label %else

then:
  %twice = fadd float %y, %y
  br label %end

else:
  %frozen = freeze float %x
  br label %end

end:
  %result = phi float [ %twice, %then ], [ %frozen, %else ]
  ret float %result
}
