//===- GarbageFlow.h - What helper lanes lack, on IR ------------*- C++ -*-===//
//
// Garbage spreads as divergence does: through operands, to the phis where a
// branch on it joins, and out of loops. So LLVM's analysis can follow it.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_WQM_CALLS_GARBAGEFLOW_H
#define QUADRILLE_WQM_CALLS_GARBAGEFLOW_H

#include "quadrille/Target/Versions.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassManager.h"

namespace quadrille::wqm {

/// Whether \p I is an atomic whose result is read.
bool givesAtomicResult(const llvm::Instruction &I);

/// Whether \p I is a call that helper lanes must not make.
bool isUnsafeCall(const llvm::Instruction &I);

/// Whether \p I gives a result that helper lanes do not get.
bool isSkippedByHelpers(const llvm::Instruction &I);

class GarbageFlow {
public:
  using IsSourceFn = bool (*)(const llvm::Instruction &);

  GarbageFlow(llvm::Function &F, IsSourceFn IsSource);

  bool reaches(const llvm::Use &U) const { return isDivergent(U, *Spread); }
  /// Whether garbage is among the operands of \p I, or decides if it runs.
  bool affects(const llvm::Instruction &I) const;
  /// Whether garbage decides if \p BB runs.
  bool isSteered(const llvm::BasicBlock &BB) const {
    return Steered.contains(&BB);
  }
  const llvm::DominatorTree &tree() const { return *Tree; }

  bool isSource(const llvm::Instruction &I) const;

private:
  bool isSpoiled(const llvm::Value *Pointer) const;
  void findSteeredBlocks(llvm::Function &F);
  bool spoilVariables(const llvm::Function &F);

  IsSourceFn IsSource;
  llvm::FunctionAnalysisManager Analyses;
  const llvm::UniformityInfo *Spread = nullptr;
  const llvm::DominatorTree *Tree = nullptr;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> Steered;
  /// Variables that may hold garbage. Null stands for all of them.
  llvm::SmallPtrSet<const llvm::Value *, 4> Spoiled;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_GARBAGEFLOW_H
