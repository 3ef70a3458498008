//===- UndefinedPadding.cpp - Padding that looks like a read --------------===//
//
// Stock pass: si-opt-vgpr-liverange
// Trigger:    The padding of a tuple, which detect-dead-lanes marks as
//             undefined but leaves its register. Taking that for a read, it
//             leaves liveness information that does not verify.
// Remedy:     Give each undefined read a register that nothing writes.
// Upstream:   llvm/llvm-project pull request 218342
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

static bool renameUndefinedReads(MachineInstr &MI, MachineRegisterInfo &MRI) {
  bool Changed = false;
  for (MachineOperand &Use : MI.all_uses())
    if (Use.isUndef() && Use.getReg().isVirtual() &&
        !MRI.def_empty(Use.getReg())) {
      Use.setReg(MRI.createVirtualRegister(MRI.getRegClass(Use.getReg())));
      Changed = true;
    }
  return Changed;
}

Guard quadrille::guardUndefinedPadding(MachineFunction &MF, const Subtarget &) {
  // That pass works only on branches.
  if (MF.size() == 1)
    return {};
  return Guard(
      {TargetOpcode::REG_SEQUENCE, TargetOpcode::PHI, TargetOpcode::COPY},
      [&MRI = MF.getRegInfo()](MachineInstr &MI) {
        return changedIf(renameUndefinedReads(MI, MRI));
      });
}
