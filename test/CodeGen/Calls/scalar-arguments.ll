; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -mattr=+enable-flat-scratch -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -callee-selector=dag -verify-machineinstrs

; The callee finds its inreg arguments, and the scratch descriptor too.
target triple = "amdgcn-amd-amdhsa"

define i64 @callee(i32 inreg %a, i32 %b, i64 inreg %c) noinline {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %a, ptr addrspace(5) %slot
  %again = load volatile i32, ptr addrspace(5) %slot
  %sum = sub i32 %again, %b
  %wide = zext i32 %sum to i64
  %r = xor i64 %wide, %c
  ret i64 %r
}

define i64 @caller(i64 inreg %c, i32 inreg %a, i32 %b) {
  %r = call i64 @callee(i32 inreg %a, i32 %b, i64 inreg %c)
  %s = add i64 %r, %c
  ret i64 %s
}

define i64 @forward(i64 inreg %c, i32 inreg %a, i32 %b) {
  %r = tail call i64 @callee(i32 inreg %a, i32 %b, i64 inreg %c)
  ret i64 %r
}

define i32 @last_of([14 x i32] inreg %all) noinline {
  %r = extractvalue [14 x i32] %all, 13
  ret i32 %r
}

define i32 @fills_the_registers([14 x i32] inreg %all) {
  %r = tail call i32 @last_of([14 x i32] inreg %all)
  ret i32 %r
}
