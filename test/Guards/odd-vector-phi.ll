; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1030 -quadrille-disable-rule=odd-vector-phi %s -o %t 2>&1 | FileCheck %s --check-prefix=FAULT %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O1 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -O3 -verify-machineinstrs

; Each element has to survive the loop.
; FAULT: Invalid bitcast
target triple = "amdgcn-amd-amdhsa"

define <3 x i32> @sums(<3 x i32> %x, i32 %n) {
entry:
  %step = trunc <3 x i32> %x to <3 x i12>
  %last = and i32 %n, 3
  br label %loop
loop:
  %sum = phi <3 x i12> [ %step, %entry ], [ %next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %next = add <3 x i12> %sum, %step
  %j = add i32 %i, 1
  %more = icmp ult i32 %i, %last
  br i1 %more, label %loop, label %done
done:
  %r = sext <3 x i12> %next to <3 x i32>
  ret <3 x i32> %r
}

define <2 x i32> @pick(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q, i1 inreg %c) {
entry:
  %x = load <2 x i24>, ptr addrspace(1) %p
  br i1 %c, label %other, label %done
other:
  %y = load volatile <2 x i24>, ptr addrspace(1) %q, align 4
  br label %done
done:
  %v = phi <2 x i24> [ %x, %entry ], [ %y, %other ]
  store <2 x i24> %v, ptr addrspace(1) %p
  %r = sext <2 x i24> %v to <2 x i32>
  ret <2 x i32> %r
}
