//===- DenormalCompare.cpp - A denormal constant compares as zero ---------===//
//
// Stock pass: early-cse
// Trigger:    A compare with a denormal constant, in a function that takes such
//             inputs for zero. It decides the compare by the sign of the
//             constant.
// Remedy:     Compare with zero.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace quadrille;

static Outcome flushConstants(Instruction &I) {
  bool Changed = false;
  for (Use &Input : I.operands()) {
    auto *K = dyn_cast<Constant>(Input);
    Constant *Flushed =
        K ? FlushFPConstant(K, &I, /*IsOutput=*/false) : nullptr;
    if (Flushed && Flushed != K) {
      Input.set(Flushed);
      Changed = true;
    }
  }
  return changedIf(Changed);
}

IRGuard quadrille::guardDenormalCompare(Function &, const TargetMachine &) {
  return IRGuard({Instruction::FCmp}, flushConstants);
}
