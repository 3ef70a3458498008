//===- Guard.h - What the file of one guard provides ------------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_GUARD_H
#define QUADRILLE_GUARDS_GUARD_H

#include "quadrille/Target/Subtarget.h"
#include <functional>

namespace quadrille {

enum class Outcome { Unchanged, Changed, Erased };

inline Outcome changedIf(bool Changed) {
  return Changed ? Outcome::Changed : Outcome::Unchanged;
}

/// Sees each instruction that the function had at the start, in layout order.
/// It may add others, and erase the one at hand.
using Guard = std::function<Outcome(llvm::MachineInstr &)>;

/// Returns an empty guard for a function in which the fault cannot occur.
using GuardFactory = Guard(llvm::MachineFunction &, const Subtarget &);

#define GUARD(Name, Pass, Function, First, Last, Remark) GuardFactory Function;
#define GUARD_PASS(...)
#include "quadrille/Guards/Guards.def"

} // namespace quadrille

#endif // QUADRILLE_GUARDS_GUARD_H
