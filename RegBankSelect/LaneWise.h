//===- LaneWise.h - Instructions that keep a value uniform ------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_LANEWISE_H
#define QUADRILLE_REGBANKSELECT_LANEWISE_H

#include "quadrille/Target/Subtarget.h"

namespace quadrille {

/// Whether lanes that give \p MI the same inputs are known to get the same
/// results.
///
/// STOCK-FAULT(assumed-uniform): LLVM's uniformity analysis assumes so unless
/// it knows otherwise, and misses some.
bool isLaneWise(llvm::MachineInstr &MI, const Subtarget &ST);

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_LANEWISE_H
