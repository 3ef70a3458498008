; Hiding a call from the IRTranslator loses nothing about it or its neighbours.

; RUN: split-file %s %t
; DEFINE: %{target} = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; RUN: %gisel %{target} %t/compiles.ll -o - | FileCheck %t/compiles.ll
; RUN: %gisel %{target} %t/compiles.ll -O0 -filetype=obj -o /dev/null
; RUN: %gisel %{target} %t/compiles.ll -filetype=obj -o /dev/null
; RUN: %gisel -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %t/chain.ll -o - | FileCheck %t/chain.ll
; RUN: %gisel -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %t/chain.ll -filetype=obj -o /dev/null
; RUN: not %gisel %{target} %t/dontcall.ll -o /dev/null 2>&1 | FileCheck %t/dontcall.ll

; The target takes no swifterror argument.
; RUN: %llc -global-isel -global-isel-abort=0 %{target} %t/swifterror.ll -o %t/ours.s
; RUN: llc %{target} %t/swifterror.ll -o - | diff - %t/ours.s

; Without call lowering, tokens make a function fall back as in stock LLVM.
; RUN: %if llvm-22 %{ %llc -global-isel -global-isel-abort=2 -quadrille-disable=calls %{target} %t/token.ll \
; RUN:   -stop-after=instruction-select -o /dev/null -pass-remarks-missed=gisel 2>&1 | FileCheck %t/token.ll %}

;--- compiles.ll
declare hidden half @takes_half(half)
declare hidden void @takes_nothing()

; CHECK-LABEL: tail_call_is_not_last:
; CHECK: takes_nothing@rel32
; CHECK: s_swappc
; CHECK: takes_half@rel32
; CHECK: s_swappc
define void @tail_call_is_not_last(half %v) {
  tail call void @takes_nothing()
  call half @takes_half(half %v)
  ret void
}

; CHECK-LABEL: must_tail:
; CHECK-NOT: s_swappc
; CHECK: takes_half@rel32@hi
; CHECK-NOT: s_swappc
; CHECK: s_setpc
define half @must_tail(half %v) {
  %r = musttail call half @takes_half(half %v)
  ret half %r
}

; CHECK-LABEL: must_tail_intrinsic:
; CHECK: 0x7fff
define half @must_tail_intrinsic(half %v) {
  %r = musttail call half @llvm.fabs(half %v)
  ret half %r
}

; CHECK-LABEL: tokens:
; CHECK: s_swappc
; CHECK: s_swappc
; CHECK: v_readfirstlane
define i32 @tokens(half %v, i32 %n) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  call half @takes_half(half %v) convergent [ "convergencectrl"(token %outer) ]
  call void @takes_nothing() convergent [ "convergencectrl"(token %outer) ]
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %i) [ "convergencectrl"(token %inner) ]
  %next = sub i32 %i, %first
  %again = icmp sgt i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %next
}

declare hidden half @may_fail(half, ptr addrspace(5) swifterror)

; CHECK-LABEL: error_slot:
; CHECK: v_mov_b32_e32 v1, s33
; CHECK: s_swappc
define half @error_slot(half %v) {
  %slot = alloca swifterror ptr, addrspace(5)
  %r = call half @may_fail(half %v, ptr addrspace(5) swifterror %slot)
  ret half %r
}

declare hidden amdgpu_gfx_whole_wave { <3 x bfloat> } @all_lanes(i1, { <3 x bfloat> })

; The vector is packed already, so nothing moves.
; CHECK-LABEL: whole_wave:
; CHECK-NOT: v_mov
; CHECK: s_setpc
define amdgpu_gfx { <3 x bfloat> } @whole_wave({ <3 x bfloat> } %v) {
  %r = call { <3 x bfloat> } (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @all_lanes, { <3 x bfloat> } %v)
  ret { <3 x bfloat> } %r
}

;--- chain.ll
declare amdgpu_cs_chain void @next(i32 inreg, { <3 x bfloat>, i32 })

; CHECK-LABEL: chain:
; CHECK-NOT: v_mov
; CHECK: s_setpc
define amdgpu_cs_chain void @chain(i32 inreg %s, { <3 x bfloat>, i32 } %v) {
  call void (ptr, i32, i32, { <3 x bfloat>, i32 }, i32, ...) @llvm.amdgcn.cs.chain(
      ptr @next, i32 -1, i32 inreg %s, { <3 x bfloat>, i32 } %v, i32 0)
  unreachable
}

;--- dontcall.ll
; CHECK: error: call to forbidden marked "dontcall-error": not here
declare hidden half @forbidden(half) "dontcall-error"="not here"

define half @f(half %v) {
  %r = call half @forbidden(half %v)
  ret half %r
}

;--- swifterror.ll
declare half @callee(half, ptr swifterror)

define half @caller(half %value, ptr swifterror %error) {
  %result = call half @callee(half %value, ptr swifterror %error)
  ret half %result
}

;--- token.ll
; CHECK: unable to map instruction: {{.*}}CONVERGENCECTRL_ENTRY
declare hidden void @callee()

define void @f() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @callee() convergent [ "convergencectrl"(token %token) ]
  ret void
}
