//===- LoopAfterKill.cpp - A uniform loop with no lane on -----------------===//
//
// Stock pass: si-annotate-control-flow
// Trigger:    A kill or demote of all the lanes on one side of a branch, in or
//             ahead of a loop whose end is uniform. The wave runs on with no
//             lane, computes no condition, and may never leave the loop.
// Remedy:     Make the end of such a loop divergent, so that it tests EXEC.
//             After the structurizer, that is one branch back to its header.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace quadrille;

using BlockSet = SmallPtrSet<BasicBlock *, 16>;

/// \p Pending, and what it leads to through blocks that \p MayEnter.
static BlockSet spread(SmallVector<BasicBlock *> Pending,
                       function_ref<bool(BasicBlock *)> MayEnter) {
  BlockSet Reached;
  while (!Pending.empty())
    if (BasicBlock *BB = Pending.pop_back_val();
        MayEnter(BB) && Reached.insert(BB).second)
      append_range(Pending, successors(BB));
  return Reached;
}

/// The blocks that may run while other lanes wait at a join.
static BlockSet findNarrowed(Function &F, UniformityInfo &Uniformity) {
  PostDominatorTree Joins(F);
  BlockSet Narrowed;
  for (BasicBlock *BB : ReversePostOrderTraversal(&F)) {
    if (Narrowed.contains(BB) || !Uniformity.hasDivergentTerminator(*BB))
      continue;
    BasicBlock *Join = Joins[BB]->getIDom()->getBlock();
    Narrowed.insert_range(spread(to_vector(successors(BB)),
                                 [&](BasicBlock *To) { return To != Join; }));
  }
  return Narrowed;
}

static BlockSet findLatchesAfter(SmallVector<BasicBlock *> Kills, Function &F,
                                 const TargetMachine &TM) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  auto &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
  auto &Tree = Analyses.getResult<DominatorTreeAnalysis>(F);

  // Anywhere else, a kill of the last lane ends the wave.
  BlockSet Narrowed = findNarrowed(F, Uniformity);
  BlockSet Latches = spread(
      std::move(Kills), [&](BasicBlock *BB) { return Narrowed.contains(BB); });
  Latches.remove_if([&](BasicBlock *BB) {
    return Uniformity.hasDivergentTerminator(*BB) ||
           none_of(successors(BB),
                   [&](BasicBlock *To) { return Tree.dominates(To, BB); });
  });
  return Latches;
}

IRGuard quadrille::guardLoopAfterKill(Function &F, const TargetMachine &TM) {
  if (!hasEdgeBack(F))
    return {};
  SmallVector<BasicBlock *> Kills;
  for (Instruction &I : instructions(F))
    if (matchIntrinsic(&I,
                       {Intrinsic::amdgcn_kill, Intrinsic::amdgcn_wqm_demote}))
      Kills.push_back(I.getParent());
  if (Kills.empty())
    return {};
  return [Latches = findLatchesAfter(std::move(Kills), F, TM)](Instruction &I) {
    return changedIf(asConditionalBranch(&I) &&
                     Latches.contains(I.getParent()) &&
                     makeInputDivergent(I.getOperandUse(0)));
  };
}
