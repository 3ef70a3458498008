//===- ConstantReduction.cpp - Keep the sum of a constant -----------------===//
//
// Stock pass: early-cse, and any other that folds constants
// Trigger:    A reduction over the wave of what is or becomes a constant. It is
//             folded to that constant, although a sum, a difference and an XOR
//             depend on the number of lanes.
// Remedy:     Mark the call nobuiltin, which the folder respects.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome keepFromFolding(Instruction &I) {
  IntrinsicInst *Call = matchIntrinsic(&I, {Intrinsic::amdgcn_wave_reduce_add,
                                            Intrinsic::amdgcn_wave_reduce_sub,
                                            Intrinsic::amdgcn_wave_reduce_xor});
  return changedIf(Call && forbidFolding(*Call));
}

IRGuard quadrille::guardConstantReduction(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, keepFromFolding);
}
