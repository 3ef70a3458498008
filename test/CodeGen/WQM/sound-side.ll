; RUN: %bin/quadrille-check %s -mcpu=gfx1030 -verify-machineinstrs -quadrille-verify
; RUN: %bin/quadrille-check %s -mcpu=gfx1200 -mattr=+wavefrontsize64 -verify-machineinstrs
; RUN: %bin/quadrille-check %s -mcpu=gfx900 -O0 -verify-machineinstrs
; RUN: %gisel -mtriple=amdgcn--amdpal -mcpu=gfx1030 %s -o - -stop-after=structurizecfg | FileCheck %s

; A value comes from an atomic on one side only. Where the helpers took the
; other, the derivative is defined.

@seen = addrspace(1) global i32 0

define amdgpu_ps float @select(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
entry:
  %odd = trunc i32 %mode to i1
  %small = and i32 %own, 7
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %slot = and i32 %ticket, 7
  %index = select i1 %odd, i32 %slot, i32 %small
  %at = getelementptr float, ptr addrspace(1) %table, i32 %index
  %u = load float, ptr addrspace(1) %at
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}

define amdgpu_ps float @join(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
entry:
  %odd = trunc i32 %mode to i1
  %small = and i32 %own, 7
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %slot = and i32 %ticket, 7
  br i1 %odd, label %scale, label %join
scale:
  %scaled = shl i32 %slot, 1
  store i32 %slot, ptr addrspace(1) @seen
  br label %join
join:
  %index = phi i32 [ %scaled, %scale ], [ %small, %entry ]
  %at = getelementptr float, ptr addrspace(1) %table, i32 %index
  %u = load float, ptr addrspace(1) %at
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}

define amdgpu_ps float @descriptor(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
entry:
  %odd = trunc i32 %mode to i1
  %small = and i32 %own, 7
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %slot = and i32 %ticket, 7
  %index = select i1 %odd, i32 %slot, i32 %mode
  %chosen = insertelement <8 x i32> %image, i32 %index, i32 2
  %u = call float @llvm.amdgcn.image.load.1d(i32 1, i32 %small, <8 x i32> %chosen, i32 0, i32 0)
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}

define amdgpu_ps float @loop(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
entry:
  %odd = trunc i32 %mode to i1
  %small = and i32 %own, 7
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %slot = and i32 %ticket, 7
  %rounds = select i1 %odd, i32 %slot, i32 %small
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %count, 1
  %again = icmp ult i32 %count, %rounds
  br i1 %again, label %loop, label %done
done:
  %u = uitofp i32 %more to float
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}

define amdgpu_ps float @demoted_later(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 %step, i32 %own) {
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %step, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %stays = trunc i32 %own to i1
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  %slot = and i32 %ticket, 7
  %at = getelementptr float, ptr addrspace(1) %table, i32 %slot
  %u = load float, ptr addrspace(1) %at
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}

; A helper that may run the first load can trust the address that it gives, and then the bound.
; CHECK-LABEL: @through_load(
; CHECK: asm "; quadrille.screened"
; CHECK: %link = load
; CHECK: asm "; quadrille.screened"
; CHECK: %bound = load
define amdgpu_ps float @through_load(<4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 %own) {
entry:
  %odd = trunc i32 %own to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %own, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %slot = and i32 %index, 7
  %at = getelementptr i32, ptr addrspace(1) %table, i32 %slot
  %link = load i32, ptr addrspace(1) %at
  %next = and i32 %link, 7
  %then = getelementptr i32, ptr addrspace(1) %table, i32 %next
  %bound = load i32, ptr addrspace(1) %then
  %rounds = and i32 %bound, 3
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %count, 1
  %again = icmp ult i32 %count, %rounds
  br i1 %again, label %loop, label %done
done:
  %u = uitofp i32 %more to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

; The combiner makes another load of this one.
define amdgpu_ps float @narrowed(<4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
  %odd = trunc i32 %mode to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %slot = and i32 %index, 7
  %at = getelementptr i32, ptr addrspace(1) %table, i32 %slot
  %whole = load i32, ptr addrspace(1) %at
  %bits = and i32 %whole, 255
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

define amdgpu_ps float @short_pointer(<4 x i32> inreg %counter, ptr addrspace(6) inreg %table, i32 inreg %mode, i32 %own) {
  %odd = trunc i32 %mode to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %slot = and i32 %index, 7
  %at = getelementptr i32, ptr addrspace(6) %table, i32 %slot
  %bits = load i32, ptr addrspace(6) %at
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

define amdgpu_ps float @buffer_pointer(<4 x i32> inreg %counter, ptr addrspace(8) inreg %buffer, i32 inreg %mode, i32 %own) {
  %odd = trunc i32 %mode to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %slot = and i32 %index, 7
  %table = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %at = getelementptr i32, ptr addrspace(7) %table, i32 %slot
  %bits = load i32, ptr addrspace(7) %at
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

define amdgpu_ps float @stack(<4 x i32> inreg %counter, i32 inreg %mode, i32 %own) {
  %odd = trunc i32 %mode to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %slot = and i32 %index, 7
  %table = alloca [8 x i32], addrspace(5)
  %one = insertelement <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>, i32 %own, i32 3
  store volatile <8 x i32> %one, ptr addrspace(5) %table
  %at = getelementptr i32, ptr addrspace(5) %table, i32 %slot
  %bits = load i32, ptr addrspace(5) %at
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

; The index comes from a neighbour, whose flag then counts.
define amdgpu_ps float @neighbour(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
  %odd = trunc i32 %mode to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %beside = call i32 @llvm.amdgcn.mov.dpp(i32 %index, i32 177, i32 15, i32 15, i1 true)
  %slot = and i32 %beside, 7
  %at = getelementptr float, ptr addrspace(1) %table, i32 %slot
  %u = load float, ptr addrspace(1) %at
  %r = call float @llvm.amdgcn.image.sample.1d(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %r
}

; One side is a lane read, and the other comes straight from the atomic.
define amdgpu_ps float @three_sides(<4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
  %odd = trunc i32 %mode to i1
  %large = icmp ugt i32 %mode, 100
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 1, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %ticket)
  %taken = select i1 %large, i32 %ticket, i32 %first
  %index = select i1 %odd, i32 %taken, i32 %own
  %slot = and i32 %index, 7
  %at = getelementptr i32, ptr addrspace(1) %table, i32 %slot
  %bits = load i32, ptr addrspace(1) %at
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

; A ballot reads the compare that keeps the index in bounds.
define amdgpu_ps float @ballot_of_bound(<4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
entry:
  %odd = trunc i32 %mode to i1
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %own, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %big = icmp ugt i32 %index, 7
  %m = call i64 @llvm.amdgcn.ballot.i64(i1 %big)
  %n = call i64 @llvm.ctpop.i64(i64 %m)
  %n32 = trunc i64 %n to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %n32, <4 x i32> %counter, i32 64, i32 0, i32 0)
  %slot = select i1 %big, i32 0, i32 %index
  %at = getelementptr i32, ptr addrspace(1) %table, i32 %slot
  %bits = load i32, ptr addrspace(1) %at
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

; And here the one that ends the loop.
define amdgpu_ps float @ballot_of_exit(<4 x i32> inreg %counter, ptr addrspace(1) inreg %table, i32 inreg %mode, i32 %own) {
entry:
  %odd = icmp eq i32 %mode, 123456789
  %ticket = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %own, <4 x i32> %counter, i32 0, i32 0, i32 0)
  %index = select i1 %odd, i32 %ticket, i32 %own
  %rounds = and i32 %index, 3
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %bits, %loop ]
  %bits = add i32 %count, 1
  %stop = icmp uge i32 %count, %rounds
  %m = call i64 @llvm.amdgcn.ballot.i64(i1 %stop)
  %n = call i64 @llvm.ctpop.i64(i64 %m)
  %n32 = trunc i64 %n to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %n32, <4 x i32> %counter, i32 64, i32 0, i32 0)
  br i1 %stop, label %done, label %loop
done:
  %next = call i32 @llvm.amdgcn.mov.dpp(i32 %bits, i32 245, i32 15, i32 15, i1 true)
  %u = bitcast i32 %next to float
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}

; The garbage of a helper goes to a live lane, and comes back.
define amdgpu_ps float @there_and_back(ptr addrspace(1) %at, i32 %own) {
entry:
  store volatile i32 3, ptr addrspace(1) %at
  %ticket = atomicrmw add ptr addrspace(1) %at, i32 1 monotonic
  %a = call i32 @llvm.amdgcn.mov.dpp(i32 %ticket, i32 177, i32 15, i32 15, i1 true)
  %b = call i32 @llvm.amdgcn.mov.dpp(i32 %a, i32 177, i32 15, i32 15, i1 true)
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ 1.0, %entry ], [ %u, %loop ]
  %u = fmul float %x, 3.0
  %next = add i32 %count, 1
  %again = icmp ult i32 %count, %b
  br i1 %again, label %loop, label %done
done:
  %r = call float @llvm.amdgcn.wqm(float %u)
  ret float %r
}
