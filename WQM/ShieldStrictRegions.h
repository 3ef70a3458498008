//===- ShieldStrictRegions.h - Strict regions after allocation --*- C++ -*-===//

#ifndef QUADRILLE_WQM_SHIELDSTRICTREGIONS_H
#define QUADRILLE_WQM_SHIELDSTRICTREGIONS_H

#include "quadrille/Target/Exec.h"
#include "llvm/CodeGen/LiveRegUnits.h"

namespace quadrille::wqm {

/// What follows \p Start, up to and with the end of its region.
llvm::iterator_range<llvm::MachineBasicBlock::iterator>
getStrictRegion(llvm::MachineInstr &Start, const Subtarget &ST);

/// A register for a lane mask that is not among \p Taken, if there is one.
llvm::MCRegister findFreeMask(llvm::LiveRegUnits Taken, const Subtarget &ST);

/// Whether \p MI moves an SGPR to or from its spill place, under any EXEC.
bool spillsScalar(const llvm::MachineInstr &MI, const Subtarget &ST);

/// Whether \p MI, which is in a strict region, is a move of an ordinary value
/// that the allocator has put there.
bool isStrayMove(const llvm::MachineInstr &MI, const Subtarget &ST);

/// Runs each stray move with the EXEC that its region has saved. With all lanes
/// on, it would overwrite what the others keep in its destination.
void shieldStrictRegions(llvm::MachineBasicBlock &MBB, const Subtarget &ST);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_SHIELDSTRICTREGIONS_H
