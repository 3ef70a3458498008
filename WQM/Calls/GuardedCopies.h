//===- GuardedCopies.h - Callees that are told which lanes live -*- C++ -*-===//

#ifndef QUADRILLE_WQM_CALLS_GUARDEDCOPIES_H
#define QUADRILLE_WQM_CALLS_GUARDEDCOPIES_H

#include "Traits.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class CallInst;
class TargetMachine;
class Type;
class Value;
} // namespace llvm

namespace quadrille::wqm {

/// A guarded copy of a function takes the live mask as one more argument, and
/// makes its visible writes only for those lanes.
class GuardedCopies {
public:
  GuardedCopies(const ModuleTraits &Known, const llvm::TargetMachine &TM)
      : Known(Known), TM(TM) {}

  /// Replaces \p Call with one to a copy. Its writes must not be entangled.
  void redirect(llvm::CallInst &Call);

private:
  llvm::Function &getCopy(llvm::Function &Original, llvm::Type &MaskTy);
  void callCopy(llvm::CallInst &Call, llvm::Value &LiveMask);
  void guardWrites(llvm::Function &Copy, llvm::Value &LiveMask);

  const ModuleTraits &Known;
  const llvm::TargetMachine &TM;
  llvm::DenseMap<const llvm::Function *, llvm::Function *> Copies;
  llvm::SmallVector<llvm::Function *> Unguarded;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_GUARDEDCOPIES_H
