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

/// What a guard can ask to see: an opcode that is not the target's own, or one
/// of the names that we have for those.
struct InstrKind {
  static constexpr unsigned FirstOp = llvm::TargetOpcode::GENERIC_OP_END + 1;
  static constexpr unsigned FirstFamily = FirstOp + unsigned(Op::Other) + 1;
  static constexpr unsigned Count = FirstFamily + unsigned(Family::Other) + 1;

  /// An opcode of the target gives an index that no table has.
  constexpr InstrKind(unsigned Opcode)
      : Index(Opcode < FirstOp ? Opcode : Count) {}
  constexpr InstrKind(Op O) : Index(FirstOp + unsigned(O)) {}
  constexpr InstrKind(Family F) : Index(FirstFamily + unsigned(F)) {}

  unsigned Index;
};

/// Sees the instructions that the function had at the start, in layout order.
/// It may add others, and erase the one at hand.
template <typename InstrT> struct BasicGuard {
  using Visitor = std::function<Outcome(InstrT &)>;

  BasicGuard() = default;
  template <typename Fn, typename = std::enable_if_t<
                             std::is_invocable_r_v<Outcome, Fn, InstrT &>>>
  BasicGuard(Fn Visit) : Visit(std::move(Visit)) {}
  /// Sees only instructions of these kinds.
  BasicGuard(llvm::ArrayRef<InstrKind> Kinds, Visitor Visit)
      : Kinds(Kinds), Visit(std::move(Visit)) {}

  llvm::SmallVector<InstrKind, 8> Kinds;
  Visitor Visit;
};

using Guard = BasicGuard<llvm::MachineInstr>;

/// Returns an empty guard for a function in which the fault cannot occur.
using GuardFactory = Guard(llvm::MachineFunction &, const Subtarget &);

#define GUARD(Name, Pass, Function, First, Last, Remark) GuardFactory Function;
#define GUARD_PASS(...)
#include "quadrille/Guards/Guards.def"

} // namespace quadrille

#endif // QUADRILLE_GUARDS_GUARD_H
