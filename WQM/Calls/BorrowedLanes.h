//===- BorrowedLanes.h - Give back what a callee turns on -------*- C++ -*-===//

#ifndef QUADRILLE_WQM_CALLS_BORROWEDLANES_H
#define QUADRILLE_WQM_CALLS_BORROWEDLANES_H

#include "quadrille/Target/Subtarget.h"

namespace quadrille::wqm {

/// If \p MF is callable and enters WQM, makes it restore the vector registers
/// of the lanes that it turns on, in which its caller may keep values.
/// Registers must be allocated. Returns whether anything changed.
bool preserveBorrowedLanes(llvm::MachineFunction &MF, const Subtarget &ST);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_BORROWEDLANES_H
