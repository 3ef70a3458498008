//===- CountOfZero.cpp - Poison stays in its own element ------------------===//
//
// Stock pass: legalizer
// Trigger:    A narrow cttz or ctlz that is poison for zero, packed with other
//             elements. It takes the count for small and drops its mask, but
//             the instruction gives all ones.
// Remedy:     Use the form that has a value for zero.
// Upstream:   None known.
// LLVM:       23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome defineForZero(Instruction &I) {
  if (!matchIntrinsic(&I, {Intrinsic::ctlz, Intrinsic::cttz}) ||
      I.getType()->getScalarSizeInBits() >= 32 ||
      cast<ConstantInt>(I.getOperand(1))->isZero())
    return Outcome::Unchanged;
  I.setOperand(1, ConstantInt::getFalse(I.getContext()));
  // A range for the result would leave out the count of zero.
  I.dropPoisonGeneratingAnnotations();
  return Outcome::Changed;
}

IRGuard quadrille::guardCountOfZero(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, defineForZero);
}
