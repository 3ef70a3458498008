//===- NarrowIndex.cpp - An index may wrap before it is extended ----------===//
//
// Stock pass: slsr
// Trigger:    Two addresses with one base, whose indices are narrower than a
//             pointer. It makes one of the other by adding the difference of
//             the indices, which it computes in their own width.
// Remedy:     Extend an index that may be negative, behind a cast that does
//             nothing. The pass then sees the wide value alone.
// Upstream:   llvm/llvm-project pull request 204278
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille;

static Outcome hideExtensions(Instruction &I) {
  if (I.getType()->isVectorTy())
    return Outcome::Unchanged;
  const DataLayout &DL = I.getDataLayout();
  Type *Wide = DL.getIndexType(I.getType());
  bool Changed = false;
  for (Use &Index : cast<GetElementPtrInst>(I).indices()) {
    Value *Narrow = Index;
    match(Narrow, m_SExt(m_Value(Narrow)));
    // The difference of two that are not negative cannot wrap.
    if (isa<Constant>(Narrow) ||
        Narrow->getType()->getIntegerBitWidth() >= Wide->getIntegerBitWidth() ||
        isKnownNonNegative(Narrow, DL))
      continue;
    Index.set(IRBuilder<>(&I).CreateSExtOrTrunc(Index, Wide));
    hideBehindCast(Index);
    Changed = true;
  }
  return changedIf(Changed);
}

IRGuard quadrille::guardNarrowIndex(Function &, const TargetMachine &) {
  return IRGuard({Instruction::GetElementPtr}, hideExtensions);
}
