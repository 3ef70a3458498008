; RUN: %if llvm-22 %{ not --crash %gisel -mcpu=gfx1030 %s -o /dev/null -quadrille-disable-rule=mask-in-or %}
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs

target triple = "amdgcn-amd-amdhsa"

define i32 @mixed(i32 %a, i32 %b) {
  %x = lshr i32 %a, 16
  %y = lshr i32 %b, 16
  %sum = add i32 %x, %y
  %equal = icmp eq i32 %x, %y
  %mask = call i32 @llvm.amdgcn.ballot(i1 %equal)
  %r = or i32 %mask, %sum
  ret i32 %r
}
