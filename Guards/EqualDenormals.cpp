//===- EqualDenormals.cpp - Floats that compare equal, yet differ ---------===//
//
// Stock pass: early-cse
// Trigger:    A select with nsz between two floats, on whether they are equal.
//             It takes one for the other, although all denormals are equal
//             where the function flushes them.
// Remedy:     Drop the flag.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome keepSelect(Instruction &I) {
  const auto *Compare = dyn_cast<FCmpInst>(I.getOperand(0));
  if (!Compare || !Compare->isEquality() ||
      Compare->getOperand(0)->getType() != I.getType() ||
      !I.hasNoSignedZeros() ||
      I.getFunction()
              ->getDenormalMode(I.getType()->getScalarType()->getFltSemantics())
              .Input == DenormalMode::IEEE)
    return Outcome::Unchanged;
  I.setHasNoSignedZeros(false);
  return Outcome::Changed;
}

IRGuard quadrille::guardEqualDenormals(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Select}, keepSelect);
}
