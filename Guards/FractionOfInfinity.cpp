//===- FractionOfInfinity.cpp - v_fract gives a NaN for infinity ----------===//
//
// Stock pass: amdgpu-codegenprepare
// Trigger:    The minimum of x - floor(x) and the float below 1. It makes
//             llvm.amdgcn.fract of that, although for an infinity the minimum
//             drops the NaN, and a select for a NaN would not quiet it.
// Remedy:     Put a cast that does nothing ahead of the minimum.
// Upstream:   llvm/llvm-project pull request 219515
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille;

static Outcome hideDifference(Instruction &I) {
  IntrinsicInst *Min =
      matchIntrinsic(&I, {Intrinsic::minnum, Intrinsic::minimumnum});
  if (!Min || Min->hasNoNaNs())
    return Outcome::Unchanged;
  Value *X;
  auto *Difference = dyn_cast<Instruction>(Min->getArgOperand(0));
  if (!Difference || !isa<Constant>(Min->getArgOperand(1)) ||
      !match(Difference, m_FSub(m_Value(X), m_Intrinsic<Intrinsic::floor>(
                                                m_Deferred(X)))) ||
      Difference->hasNoNaNs() || isKnownNeverInfOrNaN(X, I.getDataLayout()))
    return Outcome::Unchanged;
  hideBehindCast(Min->getArgOperandUse(0));
  return Outcome::Changed;
}

IRGuard quadrille::guardFractionOfInfinity(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, hideDifference);
}
