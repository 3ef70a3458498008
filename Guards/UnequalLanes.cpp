//===- UnequalLanes.cpp - Show that equal inputs give unequal results -----===//
//
// Stock pass: uniformity
// Trigger:    set.inactive or ds.permute of uniform values. The result counts
//             as uniform, although the first gives another value to the lanes
//             that are off, and the second gives zero to the lanes that nothing
//             is sent to.
// Remedy:     Pass an input through a divergent select between two copies of
//             itself, which folds away later.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille;

static Outcome makeDivergent(Instruction &I) {
  IntrinsicInst *Call = matchIntrinsic(
      &I, {Intrinsic::amdgcn_ds_permute, Intrinsic::amdgcn_set_inactive,
           Intrinsic::amdgcn_set_inactive_chain_arg});
  if (!Call)
    return Outcome::Unchanged;
  Value *Input = Call->getArgOperand(0);
  if (auto *Earlier = dyn_cast<SelectInst>(Input);
      Earlier && Earlier->getTrueValue() == Earlier->getFalseValue() &&
      match(Earlier->getCondition(),
            m_Trunc(m_Intrinsic<Intrinsic::amdgcn_mbcnt_lo>())))
    return Outcome::Unchanged;

  IRBuilder<> B(Call);
  Value *Lane = B.CreateIntrinsic(Intrinsic::amdgcn_mbcnt_lo,
                                  {B.getInt32(~0U), B.getInt32(0)});
  Value *IsOdd = B.CreateTrunc(Lane, B.getInt1Ty());
  Call->setArgOperand(0, B.CreateSelect(IsOdd, Input, Input));
  return Outcome::Changed;
}

IRGuard quadrille::guardUnequalLanes(Function &, const TargetMachine &) {
  return makeDivergent;
}
