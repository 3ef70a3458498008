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

using namespace llvm;
using namespace quadrille;

static Outcome flushInputs(Instruction &I) {
  return changedIf(flushConstants({I.op_begin(), I.op_end()}, I));
}

IRGuard quadrille::guardDenormalCompare(Function &, const TargetMachine &) {
  return IRGuard({Instruction::FCmp}, flushInputs);
}
