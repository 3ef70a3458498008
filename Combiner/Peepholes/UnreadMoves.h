//===- UnreadMoves.h - Dead moves after register allocation -----*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_PEEPHOLES_UNREADMOVES_H
#define QUADRILLE_COMBINER_PEEPHOLES_UNREADMOVES_H

#include "quadrille/Target/Subtarget.h"

namespace quadrille {

/// Erases \p Move if no path from it reads its result, a physical register.
void eraseIfUnread(llvm::MachineInstr &Move, const Subtarget &ST);

} // namespace quadrille

#endif // QUADRILLE_COMBINER_PEEPHOLES_UNREADMOVES_H
