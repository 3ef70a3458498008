//===- VoteOnVote.cpp - Keep a vote on the outcome of another -------------===//
//
// Stock pass: amdgpu-uniform-intrinsic-combine
// Trigger:    A ballot or a read of a lane whose input compares another ballot
//             with zero. The pass replaces that compare, and takes the
//             replacement for uniform even after a loop that lanes leave at
//             different times.
// Remedy:     Put a freeze between the two, which the uniformity analysis
//             judges rightly.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static bool comparesBallot(Value *V) {
  auto *Compare = dyn_cast<ICmpInst>(V);
  return Compare && any_of(Compare->operands(), [](Value *Operand) {
           return matchIntrinsic(Operand, {Intrinsic::amdgcn_ballot});
         });
}

static Outcome freezeOutcome(Instruction &I) {
  IntrinsicInst *Vote = matchIntrinsic(
      &I, {Intrinsic::amdgcn_ballot, Intrinsic::amdgcn_permlane64,
           Intrinsic::amdgcn_readfirstlane, Intrinsic::amdgcn_readlane});
  if (!Vote || !comparesBallot(Vote->getArgOperand(0)))
    return Outcome::Unchanged;
  Vote->setArgOperand(
      0, new FreezeInst(Vote->getArgOperand(0), "", I.getIterator()));
  return Outcome::Changed;
}

IRGuard quadrille::guardVoteOnVote(Function &F, const TargetMachine &) {
  if (F.size() == 1)
    return {};
  return IRGuard({Instruction::Call}, freezeOutcome);
}
