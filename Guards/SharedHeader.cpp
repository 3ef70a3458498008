//===- SharedHeader.cpp - Two loops with one header -----------------------===//
//
// Stock pass: structurizecfg
// Trigger:    A loop with two edges back. It makes two nested loops with one
//             header, which later passes take for one. So a flag from the inner
//             one is not kept for the lanes that leave it early.
// Remedy:     Join those edges in one block.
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

using Latches = SmallSetVector<BasicBlock *, 2>;

static DenseMap<const BasicBlock *, Latches> findSharedHeaders(Function &F) {
  DenseMap<const BasicBlock *, Latches> Headers;
  std::optional<DominatorTree> Tree;
  for (BasicBlock &BB : F) {
    if (!BB.hasNPredecessorsOrMore(3))
      continue;
    if (!Tree)
      Tree.emplace(F);
    Latches Back;
    for (BasicBlock *From : predecessors(&BB))
      if (Tree->isReachableFromEntry(From) && Tree->dominates(&BB, From))
        Back.insert(From);
    if (Back.size() > 1)
      Headers[&BB] = std::move(Back);
  }
  return Headers;
}

IRGuard quadrille::guardSharedHeader(Function &F, const TargetMachine &) {
  auto Headers = findSharedHeaders(F);
  if (Headers.empty())
    return {};
  return [Headers = std::move(Headers)](Instruction &I) {
    auto Found = I.isTerminator() ? Headers.find(I.getParent()) : Headers.end();
    return changedIf(Found != Headers.end() &&
                     SplitBlockPredecessors(
                         I.getParent(), Found->second.getArrayRef(), ".latch"));
  };
}
