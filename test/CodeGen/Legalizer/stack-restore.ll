; RUN: %bin/quadrille-check %s -mcpu=gfx900 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx942 -O0 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -verify-machineinstrs

; The second array takes the place of the first, and the one before them stays.
target triple = "amdgcn-amd-amdhsa"

define i32 @arrays(i32 inreg %n, i32 %x) {
  %low = and i32 %n, 3
  %size = add i32 %low, 1
  %outer = alloca i32, i32 %size, addrspace(5)
  store volatile i32 %x, ptr addrspace(5) %outer
  %top = call ptr addrspace(5) @llvm.stacksave()
  %first = alloca i32, i32 %size, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %first
  call void @llvm.stackrestore(ptr addrspace(5) %top)
  %second = alloca i32, i32 %size, addrspace(5)
  store volatile i32 2, ptr addrspace(5) %second
  %r = load volatile i32, ptr addrspace(5) %outer
  ret i32 %r
}
