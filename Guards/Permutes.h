//===- Permutes.h - Keep a DPP move from its readers ------------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_PERMUTES_H
#define QUADRILLE_GUARDS_PERMUTES_H

#include "Guard.h"

namespace quadrille {

using ReaderTest = bool (*)(const llvm::MachineInstr &, const Subtarget &);

/// Keeps gcn-dpp-combine from a move that has a reader for which \p IsUnfit
/// holds.
Guard guardPermutesReadBy(ReaderTest IsUnfit, const Subtarget &ST);

} // namespace quadrille

#endif // QUADRILLE_GUARDS_PERMUTES_H
