//===- Runs.h - Code that is sure to follow other code ----------*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_RUNS_H
#define QUADRILLE_COMBINER_RUNS_H

#include "quadrille/Target/Subtarget.h"

namespace quadrille {

/// Calls \p Visit on each reachable instruction, dominators first, with the
/// number of its run. A wave that executes an instruction goes on to execute
/// all later ones of the same run. \p Visit may erase the instruction.
void visitRuns(llvm::MachineFunction &MF, const Subtarget &ST,
               llvm::function_ref<void(llvm::MachineInstr &, unsigned)> Visit);

} // namespace quadrille

#endif // QUADRILLE_COMBINER_RUNS_H
