//===- LaneMasks.h - Who makes and reads a mask of lanes --------*- C++ -*-===//

#ifndef QUADRILLE_WQM_LANEMASKS_H
#define QUADRILLE_WQM_LANEMASKS_H

#include "Code.h"
#include "llvm/ADT/BitVector.h"

namespace quadrille::wqm {

/// Whether each bit of the result of \p MI comes from that bit of its inputs.
bool isMaskLogic(const llvm::MachineInstr &MI, const Subtarget &ST);

/// The instructions that make a lane mask which some reader may take as one
/// number, as a uniform branch does. Garbage in a helper's bit would then
/// change the result for every lane.
llvm::BitVector findMasksReadAsAWhole(const Code &C);

/// Whether \p I can turn lanes on from a mask that was saved earlier.
bool restoresLanes(const Code &C, Index I);

/// The instructions that made the mask which \p Restore reads.
llvm::SmallVector<Index, 4> findSavesOfMask(const Code &C, Index Restore);

/// Whether \p Restore leads into an else of one block that helpers may run.
bool startsHarmlessElse(const Code &C, Index Restore);

/// Whether the block of \p I picks the lanes for one round of a waterfall loop.
bool choosesWaterfallLanes(const Code &C, Index I);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_LANEMASKS_H
