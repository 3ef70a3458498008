//===- IrreduciblePhi.cpp - A latch that leads to two entries -------------===//
//
// Stock pass: fix-irreducible
// Trigger:    A block with one edge to the header of an irreducible cycle, and
//             one to another entry. It redirects the first, but takes the input
//             of a phi from the second too. LLVM 22 also redirects just one of
//             two edges to the same entry.
// Remedy:     Give each edge to an entry a block of its own.
// Upstream:   llvm/llvm-project 206057, for the two edges
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace quadrille;

static SmallPtrSet<const BasicBlock *, 4> findEntries(Function &F) {
  CycleInfo Cycles;
  Cycles.compute(F);
  SmallPtrSet<const BasicBlock *, 4> Entries;
  SmallVector<const Cycle *> Pending(Cycles.toplevel_cycles());
  while (!Pending.empty()) {
    const Cycle *Next = Pending.pop_back_val();
    if (!Next->isReducible())
      Entries.insert_range(Next->getEntries());
    append_range(Pending, Next->children());
  }
  return Entries;
}

IRGuard quadrille::guardIrreduciblePhi(Function &F, const TargetMachine &) {
  if (!hasEdgeBack(F))
    return {};
  auto Entries = findEntries(F);
  if (Entries.empty())
    return {};
  return [Entries = std::move(Entries)](Instruction &I) {
    bool Changed = false;
    if (I.isTerminator())
      for (unsigned Edge : seq(I.getNumSuccessors()))
        Changed |= Entries.contains(I.getSuccessor(Edge)) &&
                   SplitCriticalEdge(&I, Edge);
    return changedIf(Changed);
  };
}
