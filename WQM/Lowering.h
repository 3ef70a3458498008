//===- Lowering.h - Carry out a plan, and lower the pseudos -----*- C++ -*-===//

#ifndef QUADRILLE_WQM_LOWERING_H
#define QUADRILLE_WQM_LOWERING_H

#include "Editor.h"
#include "Plan.h"

namespace quadrille::wqm {

/// What the lowering steps share. They make no choice of mode.
class Lowering {
public:
  Lowering(const Code &C, const Needs &N, const Plan &P)
      : C(C), ST(C.ST), N(N), P(P), Edit(C) {}

  /// Returns whether anything was changed. Leaves the Code out of date.
  bool run();

private:
  /// Made on first use. Holds the lanes that are neither helpers nor killed.
  llvm::Register liveMask();
  void lowerSwitches();
  void mark(Index I);
  bool isRedundantCopy(Index I) const;
  void dissolveCopy(llvm::MachineInstr &Copy);
  void lowerCopy(Index I);
  void lowerKill(Index I);
  void keepKilledLanesOutOfLoopMasks();
  void lowerInitExec(llvm::MachineInstr &MI);

  const Code &C;
  const Subtarget &ST;
  const Needs &N;
  const Plan &P;
  Editor Edit;
  llvm::Register LiveMask;
  llvm::SmallVector<llvm::MachineInstr *> RedundantCopies;
  /// For each strict region, where it starts and the EXEC that it saved.
  llvm::SmallVector<std::pair<Index, llvm::Register>> StrictRegions;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_LOWERING_H
