//===- Tables.h - The passes and rules that Quadrille has -------*- C++ -*-===//

#ifndef QUADRILLE_PIPELINE_TABLES_H
#define QUADRILLE_PIPELINE_TABLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace quadrille {

enum class PassRole {
  /// Runs at every optimization level, as a guard does.
  Lowering,
  /// Holds rows of Guards.def.
  Guard,
  /// Holds a table of rules. Honours -O0, optnone and -opt-bisect-limit.
  Optimization,
  /// An optimization that is one rule itself.
  Peephole,
};

/// Where a pass goes in LLVM's pipeline.
struct Anchor {
  /// Empty for the very start.
  llvm::StringRef Stock;
  bool IsBefore = false;
  /// If not empty, takes the place of Stock under the fast register allocator.
  llvm::StringRef IfFastAllocator = {};
};

struct PassEntry {
  llvm::StringRef Name;
  Anchor Place;
  PassRole Kind;
  llvm::StringRef Job;
};

/// In the order in which they run. A pass that runs twice is listed twice.
llvm::ArrayRef<PassEntry> listPasses();

/// Something that Options::DisabledRules can turn off.
struct RuleEntry {
  llvm::StringRef Name;
  /// "fold", "combine", "peephole" or "guard".
  llvm::StringRef Kind;
  llvm::StringRef Pass;
  llvm::StringRef Summary;
  /// False for a guard against a fault that this LLVM does not have.
  bool IsNeeded = true;
};

llvm::ArrayRef<RuleEntry> listRules();
bool isRuleName(llvm::StringRef Name);

/// Makes the passes known to LLVM's PassRegistry, as enable() does too.
void registerPasses();

} // namespace quadrille

#endif // QUADRILLE_PIPELINE_TABLES_H
