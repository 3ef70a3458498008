//===- TemporalDivergence.h - Values that leave divergent loops -*- C++ -*-===//
//
// Lanes leave a divergent loop in different iterations, so a value that is
// uniform inside it is not uniform after it. Each lane saves its own value with
// a COPY inside the loop that also reads EXEC.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_REGBANKSELECT_TEMPORALDIVERGENCE_H
#define QUADRILLE_REGBANKSELECT_TEMPORALDIVERGENCE_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"

namespace quadrille {

inline bool isPerLaneCopy(const llvm::MachineInstr &MI) {
  return MI.isCopy() && MI.getNumImplicitOperands() != 0;
}

/// The integers that carry EXEC masks from one control-flow intrinsic to the
/// next. They describe the wave, so they are scalar whatever path they take.
llvm::DenseSet<llvm::Register> findControlMasks(const llvm::MachineFunction &MF,
                                                const Subtarget &ST);

/// Adds the per-lane copies that are missing. In a full pipeline the target's
/// divergence lowering has made them already.
void saveValuesThatLeaveLoops(llvm::MachineFunction &MF, const Subtarget &ST,
                              const llvm::MachineUniformityInfo &UI);

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_TEMPORALDIVERGENCE_H
