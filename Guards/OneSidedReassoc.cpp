//===- OneSidedReassoc.cpp - Only one of two steps has reassoc ------------===//
//
// Stock pass: early-cse
// Trigger:    An operation with reassoc that undoes one without it, as in (x +
//             y) - x or log2(exp2(y)). It cancels them, and loses the rounding
//             of the first.
// Remedy:     Take reassoc from the second.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace quadrille;

static bool mayCancel(Value *V) {
  const auto *Step = dyn_cast<BinaryOperator>(V);
  return Step ? Step->getType()->isFPOrFPVectorTy()
              : matchIntrinsic(V, {Intrinsic::exp, Intrinsic::exp2,
                                   Intrinsic::exp10, Intrinsic::log,
                                   Intrinsic::log2, Intrinsic::log10,
                                   Intrinsic::pow, Intrinsic::sqrt}) != nullptr;
}

static Outcome keepRounding(Instruction &I) {
  auto IsExactStep = [](Value *Input) {
    return mayCancel(Input) && !cast<Instruction>(Input)->hasAllowReassoc();
  };
  if (!isa<FPMathOperator>(I) || !I.hasAllowReassoc() || !mayCancel(&I) ||
      none_of(I.operand_values(), IsExactStep))
    return Outcome::Unchanged;
  I.setHasAllowReassoc(false);
  return Outcome::Changed;
}

IRGuard quadrille::guardOneSidedReassoc(Function &, const TargetMachine &) {
  return IRGuard({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                  Instruction::FDiv, Instruction::Call},
                 keepRounding);
}
