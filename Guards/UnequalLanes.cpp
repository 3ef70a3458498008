//===- UnequalLanes.cpp - Show that equal inputs give unequal results -----===//
//
// Stock pass: uniformity
// Trigger:    set.inactive or ds.(b)permute of uniform values. The result
//             counts as uniform, although the first gives another value to the
//             lanes that are off, and the second gives zero to the lanes that
//             nothing is sent to.
// Remedy:     Pass an input through a divergent select between two copies of
//             itself, which folds away later.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome makeDivergent(Instruction &I) {
  IntrinsicInst *Call = matchIntrinsic(
      &I, {Intrinsic::amdgcn_ds_bpermute, Intrinsic::amdgcn_ds_permute,
           Intrinsic::amdgcn_set_inactive,
           Intrinsic::amdgcn_set_inactive_chain_arg});
  return changedIf(Call && makeInputDivergent(Call->getArgOperandUse(0)));
}

IRGuard quadrille::guardUnequalLanes(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, makeDivergent);
}
