//===- Control.h - Where a wave may go next ---------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_CONTROL_H
#define QUADRILLE_CHECK_MACHINE_CONTROL_H

#include "Machine/Instruction.h"

namespace quadrille::check::machine {

/// The addresses that may follow \p I, as far as no register decides them.
llvm::SmallVector<uint64_t, 2> successorsOf(const Instruction &I);

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_CONTROL_H
