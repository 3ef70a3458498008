//===- HiddenArgument.cpp - Keep hidden arguments in memory ---------------===//
//
// Stock pass: amdgpu-preload-kernel-arguments
// Trigger:    A kernel that loads a hidden argument, and whose own arguments
//             are all inreg. It makes a parameter of the hidden one, which
//             GlobalISel cannot lower.
// Remedy:     Pass the address through two bitcasts that change nothing. That
//             pass looks past one.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome hideAddress(Instruction &I) {
  if (!matchIntrinsic(&I, {Intrinsic::amdgcn_implicitarg_ptr}) ||
      all_of(I.users(), IsaPred<BitCastInst>))
    return Outcome::Unchanged;
  auto Next = std::next(I.getIterator());
  auto *First = new BitCastInst(&I, I.getType(), "", Next);
  I.replaceUsesWithIf(new BitCastInst(First, I.getType(), "", Next),
                      [&](Use &U) { return U.getUser() != First; });
  return Outcome::Changed;
}

IRGuard quadrille::guardHiddenArgument(Function &F, const TargetMachine &TM) {
  if (!F.hasKernelCallingConv() ||
      !hasFeature(*TM.getSubtargetImpl(F), Feature::KernargPreload))
    return {};
  return IRGuard({Instruction::Call}, hideAddress);
}
