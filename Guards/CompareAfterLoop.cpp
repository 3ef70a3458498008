//===- CompareAfterLoop.cpp - A mask from the last round only -------------===//
//
// Stock pass: machine-cse
// Trigger:    A compare after a divergent loop that is only ANDed with EXEC, as
//             for a ballot, and the same compare in the loop. It reuses that
//             one, which has no bits for the lanes that left earlier.
// Remedy:     Tie the later compare to its EXEC.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;

/// Whether \p Mask, or a copy of it, is read together with EXEC by the scalar
/// unit.
static bool isCutToExec(Register Mask, const Subtarget &ST) {
  SmallVector<Register> Copies = {Mask};
  while (!Copies.empty())
    for (const MachineInstr &Reader :
         ST.MRI.use_nodbg_instructions(Copies.pop_back_val())) {
      if (Reader.isCopy() && Reader.getOperand(0).getReg().isVirtual())
        Copies.push_back(Reader.getOperand(0).getReg());
      else if (Reader.getOpcode() == ST.desc(MaskOp::And).getOpcode() &&
               any_of(Reader.explicit_uses(), [&](const MachineOperand &MO) {
                 return MO.isReg() && MO.getReg().isPhysical() &&
                        ST.isExec(MO.getReg());
               }))
        return true;
    }
  return false;
}

Guard quadrille::guardCompareAfterLoop(MachineFunction &MF,
                                       const Subtarget &ST) {
  if (none_of(MF, [&](const MachineBasicBlock &MBB) {
        return endsDivergentLoop(MBB, ST);
      }))
    return {};
  return [&ST](MachineInstr &MI) {
    if (!MI.isCompare() || ST.family(MI) != Family::Compare ||
        !MI.getNumExplicitDefs() || !MI.getOperand(0).getReg().isVirtual() ||
        !isCutToExec(MI.getOperand(0).getReg(), ST))
      return Outcome::Unchanged;
    tieToExec(MI, ST);
    return Outcome::Changed;
  };
}
