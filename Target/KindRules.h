//===- KindRules.h - Which kinds an instruction takes -----------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_KINDRULES_H
#define QUADRILLE_TARGET_KINDRULES_H

#include "quadrille/Target/Subtarget.h"
#include "quadrille/Target/Versions.h"

namespace quadrille {

/// What an instruction asks of the kind of one operand.
struct KindRule {
  llvm::MachineOperand *Operand;
  /// Unsaid if any kind will do. Float also admits a bfloat.
  ValueKind Kind = ValueKind::Unsaid;
  /// Whether another kind would do too, and Kind only breaks a tie.
  bool IsWish = false;
  /// An earlier operand that has to have the same kind, or null.
  const llvm::MachineOperand *Like = nullptr;
};

/// Marks the hints of buildHalfCast(), which ask for no kind.
inline constexpr auto HalfCastFlag = llvm::MachineInstr::Unpredictable;

using KindRules = llvm::SmallVector<KindRule, 8>;

/// One rule for each operand of \p MI that can have a kind.
KindRules findKindRules(llvm::MachineInstr &MI, const Subtarget &ST);

} // namespace quadrille

#endif // QUADRILLE_TARGET_KINDRULES_H
