; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx1100 -verify-machineinstrs -O0

; In memory, these elements straddle bytes and dwords.
target triple = "amdgcn-amd-amdhsa"

define void @pair_of_24(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias inreg %u) {
  %v = load <2 x i24>, ptr addrspace(1) %p, align 4
  %w = load <2 x i24>, ptr addrspace(1) %u, align 4
  %s = ashr <2 x i24> %v, splat (i24 1)
  %r = add <2 x i24> %s, %w
  store <2 x i24> %r, ptr addrspace(1) %p, align 4
  ret void
}

define void @three_of_24(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias inreg %u) {
  %v = load <3 x i24>, ptr addrspace(1) %p, align 4
  %w = load <3 x i24>, ptr addrspace(1) %u, align 4
  %s = ashr <3 x i24> %v, splat (i24 1)
  %r = add <3 x i24> %s, %w
  store <3 x i24> %r, ptr addrspace(1) %p, align 4
  ret void
}

define void @pair_of_48(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias inreg %u) {
  %v = load <2 x i48>, ptr addrspace(1) %p, align 4
  %w = load <2 x i48>, ptr addrspace(1) %u, align 4
  %s = ashr <2 x i48> %v, splat (i48 1)
  %r = add <2 x i48> %s, %w
  store <2 x i48> %r, ptr addrspace(1) %p, align 4
  ret void
}

define void @eight_of_7(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias inreg %u) {
  %v = load <8 x i7>, ptr addrspace(1) %p, align 4
  %w = load <8 x i7>, ptr addrspace(1) %u, align 4
  %s = ashr <8 x i7> %v, splat (i7 1)
  %r = add <8 x i7> %s, %w
  store <8 x i7> %r, ptr addrspace(1) %p, align 4
  ret void
}
