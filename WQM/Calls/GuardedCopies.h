//===- GuardedCopies.h - Callees that are told which lanes live -*- C++ -*-===//

#ifndef QUADRILLE_WQM_CALLS_GUARDEDCOPIES_H
#define QUADRILLE_WQM_CALLS_GUARDEDCOPIES_H

#include "Traits.h"
#include "llvm/ADT/MapVector.h"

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

  /// In the order in which they were made.
  llvm::SmallVector<llvm::Function *> list() const {
    return llvm::to_vector(llvm::make_second_range(Copies));
  }

private:
  llvm::Function &getCopy(llvm::Function &Original, llvm::Type &MaskTy);
  void callCopy(llvm::CallInst &Call, llvm::Value &LiveMask);
  void guardWrites(llvm::Function &Copy, llvm::Value &LiveMask);

  const ModuleTraits &Known;
  const llvm::TargetMachine &TM;
  llvm::MapVector<const llvm::Function *, llvm::Function *> Copies;
  llvm::SmallVector<llvm::Function *> Unguarded;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_GUARDEDCOPIES_H
