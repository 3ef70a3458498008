//===- Sources.h - What a stock combiner may find in a value ----*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_SOURCES_H
#define QUADRILLE_GUARDS_SOURCES_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace quadrille {

/// A pattern may appear only while a combiner runs, as it folds away what lies
/// between the parts. This finds all that a value could then be read from.
class SourceFinder {
public:
  using Predicate = llvm::function_ref<bool(const llvm::MachineInstr &)>;

  explicit SourceFinder(const llvm::MachineRegisterInfo &MRI) : MRI(MRI) {}

  /// The nearest results behind \p Value whose instructions are \p Wanted.
  /// Leaves out those that an earlier call has reached.
  llvm::SmallVector<llvm::Register> findNew(llvm::Register Value,
                                            Predicate Wanted);

  /// Has each unmerge of a <2 x s32> behind \p Value take apart an s64 instead.
  /// Returns whether there was any.
  bool unmergeAsInteger(llvm::Register Value);

private:
  const llvm::MachineRegisterInfo &MRI;
  llvm::DenseSet<llvm::Register> Seen;
};

/// Passes \p Result through a new instruction with one input, such as a
/// barrier, that all its readers then see instead.
llvm::MachineInstr &hideBehind(unsigned Opcode, llvm::MachineOperand &Result);

} // namespace quadrille

#endif // QUADRILLE_GUARDS_SOURCES_H
