//===- ExitPhi.cpp - Lanes leave a loop by different exits ----------------===//
//
// Stock pass: uniformity
// Trigger:    A phi that joins several exits of a divergent loop. It is taken
//             for uniform unless one of its inputs is computed in the loop.
// Remedy:     Compute one there, with a cast that does nothing.
// Upstream:   llvm/llvm-project 216296
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;
using namespace quadrille;

namespace {

class ExitMarker {
public:
  explicit ExitMarker(Function &F) { Cycles.compute(F); }

  Outcome visit(PHINode &Phi);

private:
  bool hasSeveralExits(const Cycle &Loop);
  bool leavesSuchLoop(const BasicBlock &From, const BasicBlock &To);

  CycleInfo Cycles;
  DenseMap<const Cycle *, bool> Known;
};

} // namespace

bool ExitMarker::hasSeveralExits(const Cycle &Loop) {
  auto [Entry, IsNew] = Known.try_emplace(&Loop);
  if (IsNew) {
    SmallVector<BasicBlock *> Exiting;
    Loop.getExitingBlocks(Exiting);
    Entry->second = Exiting.size() > 1;
  }
  return Entry->second;
}

bool ExitMarker::leavesSuchLoop(const BasicBlock &From, const BasicBlock &To) {
  for (const Cycle *Loop = Cycles.getCycle(&From); Loop && !Loop->contains(&To);
       Loop = Loop->getParentCycle())
    if (hasSeveralExits(*Loop))
      return true;
  return false;
}

Outcome ExitMarker::visit(PHINode &Phi) {
  if (Phi.hasConstantValue())
    return Outcome::Unchanged;
  bool Changed = false;
  for (BasicBlock *From : Phi.blocks()) {
    auto IsInside = [&](const Value *Input) {
      const auto *Def = dyn_cast<Instruction>(Input);
      return Def && Cycles.getCycle(From)->contains(Def->getParent());
    };
    if (!leavesSuchLoop(*From, *Phi.getParent()) ||
        any_of(Phi.incoming_values(), IsInside))
      continue;
    Phi.setIncomingValueForBlock(
        From, buildCopy(Phi.getIncomingValueForBlock(From),
                        From->getTerminator()->getIterator()));
    Changed = true;
  }
  return changedIf(Changed);
}

IRGuard quadrille::guardExitPhi(Function &F, const TargetMachine &) {
  if (!hasEdgeBack(F))
    return {};
  return IRGuard({Instruction::PHI},
                 [Marker = std::make_shared<ExitMarker>(F)](Instruction &I) {
                   return Marker->visit(cast<PHINode>(I));
                 });
}
