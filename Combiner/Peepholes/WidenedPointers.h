//===- WidenedPointers.h - Make each 64-bit table address once --*- C++ -*-===//

#ifndef QUADRILLE_COMBINER_PEEPHOLES_WIDENEDPOINTERS_H
#define QUADRILLE_COMBINER_PEEPHOLES_WIDENEDPOINTERS_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace quadrille {

/// Of \p Addresses, takes those that are an SGPR from the entry block with a
/// constant high half, and makes each value once, in that block. Returns
/// whether that changed anything.
bool widenPointersOnEntry(llvm::ArrayRef<llvm::Register> Addresses,
                          llvm::MachineFunction &MF, const Subtarget &ST,
                          llvm::LiveIntervals &LIS);

} // namespace quadrille

#endif // QUADRILLE_COMBINER_PEEPHOLES_WIDENEDPOINTERS_H
