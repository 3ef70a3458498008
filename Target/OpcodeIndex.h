//===- OpcodeIndex.h - Finds opcodes by name --------------------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_OPCODEINDEX_H
#define QUADRILLE_TARGET_OPCODEINDEX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCInstrInfo.h"
#include <optional>

namespace quadrille {

/// To read all the names takes longer than to compile a small kernel. But
/// TableGen numbers a target's pseudos in the order of their names, and then
/// its real instructions likewise, so a binary search will do.
class OpcodeIndex {
public:
  explicit OpcodeIndex(const llvm::MCInstrInfo &Info);

  std::optional<unsigned> find(llvm::StringRef Name) const;
  /// Leaves out the opcodes that all targets share.
  llvm::SmallVector<unsigned, 0> withPrefix(llvm::StringRef Prefix) const;

private:
  /// The opcodes from the first number up to the second.
  using Run = std::pair<unsigned, unsigned>;

  const llvm::MCInstrInfo &Info;
  Run Pseudos, Reals;
};

} // namespace quadrille

#endif // QUADRILLE_TARGET_OPCODEINDEX_H
