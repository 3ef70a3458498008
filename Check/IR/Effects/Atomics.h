//===- Atomics.h - Read, change and write -----------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_EFFECTS_ATOMICS_H
#define QUADRILLE_CHECK_IR_EFFECTS_ATOMICS_H

#include "IR/Effects/Access.h"
#include "llvm/IR/Instructions.h"

namespace quadrille::check::ir {

struct Atomic {
  llvm::AtomicRMWInst::BinOp Operation;
  /// The numbers of the operands. Only a compare-and-swap expects a value.
  unsigned Data;
  std::optional<unsigned> Expected;

  /// By the name that buffer and image intrinsics have for it, such as "smax".
  /// Their data comes first.
  static std::optional<Atomic> named(llvm::StringRef Name);
};

using FindAccess = std::function<Access(Wave &, unsigned Lane)>;

/// The lanes take their turns in order.
Action prepareAtomic(Step &S, const Atomic &Kind, FindAccess Find);

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_EFFECTS_ATOMICS_H
