//===- FoldedSine.cpp - The sine of -0 ------------------------------------===//
//
// Stock pass: early-cse
// Trigger:    llvm.amdgcn.sin of what is or becomes -0. It folds that to +0.
// Remedy:     Mark the call nobuiltin, which keeps it from being folded.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome keepFromFolding(Instruction &I) {
  IntrinsicInst *Sine = matchIntrinsic(&I, {Intrinsic::amdgcn_sin});
  return changedIf(Sine && !Sine->hasNoSignedZeros() && forbidFolding(*Sine));
}

IRGuard quadrille::guardFoldedSine(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, keepFromFolding);
}
