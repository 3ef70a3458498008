//===- PreservedHalf.cpp - A move into one half, taken for a whole one ----===//
//
// Stock pass: si-peephole-sdwa
// Trigger:    A shift left by 16 of two truncated dwords, which are packed by
//             a move into the high half. It takes the shift for that move's own
//             choice of half, so the high half stays where the low should go.
// Remedy:     Put a copy between the two.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardPreservedHalf(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::SDWA))
    return {};
  return Guard({Op::V_MOV_B32_sdwa}, [&MRI = MF.getRegInfo(),
                                      &ST](MachineInstr &MI) {
    if (!MI.getOperand(0).isTied() || !MI.getOperand(0).getReg().isVirtual())
      return Outcome::Unchanged;
    Register Pair = MI.getOperand(0).getReg(),
             Hidden = MRI.cloneVirtualRegister(Pair);
    MI.getOperand(0).setReg(Hidden);
    BuildMI(*MI.getParent(), std::next(MI.getIterator()), MI.getDebugLoc(),
            ST.TII.get(TargetOpcode::COPY), Pair)
        .addReg(Hidden);
    return Outcome::Changed;
  });
}
