//===- RootOfZero.cpp - The square root of -0 -----------------------------===//
//
// Stock pass: early-cse
// Trigger:    A square root with nsz, which it takes never to be -0. It then
//             drops an fabs, but the instruction gives -0 all the same.
// Remedy:     Drop the flag, which gains a root nothing.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome keepSign(Instruction &I) {
  if (!matchIntrinsic(&I, {Intrinsic::sqrt}) || !I.hasNoSignedZeros())
    return Outcome::Unchanged;
  I.setHasNoSignedZeros(false);
  return Outcome::Changed;
}

IRGuard quadrille::guardRootOfZero(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, keepSign);
}
