//===- NameTables.h - AMDGPU names, resolved once ---------------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_NAMETABLES_H
#define QUADRILLE_TARGET_NAMETABLES_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace quadrille {

/// Maps each entry of Names.def to its number in the LLVM that is running. The
/// numbers are the same for every processor.
struct NameTables {
  static const NameTables &get(const llvm::TargetSubtargetInfo &STI);

  // Indexed by our enums.
  std::vector<unsigned> Opcodes, Registers, RegClasses, Banks, Features;
  // Indexed by LLVM's numbers.
  std::vector<Op> OpOfOpcode;
  std::vector<Family> FamilyOfOpcode;
  std::vector<Bank> BankOfID;
  /// Indexed by Op.
  std::vector<MaskOp> MaskOpOfOp;

private:
  explicit NameTables(const llvm::TargetSubtargetInfo &STI);
};

/// Finds each of \p Wanted among the names of the numbers below \p Count. A
/// missing name is a fatal error that says which \p Kind of thing it is.
std::vector<unsigned>
resolveNames(llvm::StringRef Kind, llvm::ArrayRef<llvm::StringRef> Wanted,
             unsigned Count,
             llvm::function_ref<llvm::StringRef(unsigned)> NameOf);

} // namespace quadrille

#endif // QUADRILLE_TARGET_NAMETABLES_H
