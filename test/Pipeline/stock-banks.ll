; RUN: %gisel -mcpu=gfx1030 -quadrille-disable=regbanks %s -filetype=obj -o %t
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -quadrille-disable=regbanks

; What the other components make has to suit the target's own bank selection.
target triple = "amdgcn-amd-amdhsa"

define float @recast(i16 %bits) {
  %next = add i16 %bits, 1
  %half = bitcast i16 %next to half
  %r = fpext half %half to float
  ret float %r
}

define i64 @product(i32 %x, i32 %y) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %r = mul i64 %a, %b
  ret i64 %r
}
