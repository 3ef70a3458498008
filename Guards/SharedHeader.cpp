//===- SharedHeader.cpp - Two loops with one header -----------------------===//
//
// Stock pass: structurizecfg
// Trigger:    A loop with two edges back. It makes two nested loops with one
//             header, which later passes take for one. So a flag from the inner
//             one is not kept for the lanes that leave it early.
// Remedy:     Give each of them a header of its own afterwards.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace quadrille;

/// The blocks with an edge back to \p Header, those of inner loops first. In
/// structured code, each of them dominates the next.
static SmallVector<BasicBlock *, 2> findLatches(BasicBlock &Header,
                                                const DominatorTree &Tree) {
  SmallVector<BasicBlock *, 2> Latches;
  for (BasicBlock *From : predecessors(&Header))
    if (Tree.isReachableFromEntry(From) && Tree.dominates(&Header, From))
      Latches.push_back(From);
  sort(Latches, [&](const BasicBlock *A, const BasicBlock *B) {
    return Tree[A]->getLevel() < Tree[B]->getLevel();
  });
  return Latches;
}

/// Leaves \p Header to the loop of \p Latch, and returns that of the others.
static BasicBlock *splitOffOuterLoops(BasicBlock &Header, BasicBlock &Latch) {
  SmallSetVector<BasicBlock *, 4> Others(from_range, predecessors(&Header));
  Others.remove(&Latch);
  BasicBlock *Outer =
      SplitBlockPredecessors(&Header, Others.getArrayRef(), ".outer");
  // Each loop needs a convergence token of its own.
  for (Instruction &I : Header)
    if (IntrinsicInst *Heart =
            matchIntrinsic(&I, {Intrinsic::experimental_convergence_loop})) {
      Instruction *OuterHeart = Heart->clone();
      OuterHeart->insertBefore(Outer->getTerminator()->getIterator());
      Heart->setOperand(Heart->getBundleOperandsStartIndex(), OuterHeart);
    }
  return Outer;
}

IRGuard quadrille::guardSharedHeader(Function &F, const TargetMachine &) {
  DenseMap<const BasicBlock *, SmallVector<BasicBlock *, 2>> Shared;
  std::optional<DominatorTree> Tree;
  for (BasicBlock &BB : F) {
    if (!BB.hasNPredecessorsOrMore(3))
      continue;
    if (!Tree)
      Tree.emplace(F);
    if (auto Latches = findLatches(BB, *Tree); Latches.size() > 1)
      Shared[&BB] = std::move(Latches);
  }
  if (Shared.empty())
    return {};
  return [Shared = std::move(Shared)](Instruction &I) {
    BasicBlock *Header = I.getParent();
    if (!I.isTerminator() || !Shared.contains(Header))
      return Outcome::Unchanged;
    for (BasicBlock *Latch : drop_end(Shared.at(Header)))
      Header = splitOffOuterLoops(*Header, *Latch);
    return Outcome::Changed;
  };
}
