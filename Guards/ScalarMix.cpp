//===- ScalarMix.cpp - A mix instruction is a vector one ------------------===//
//
// Stock pass: instruction-select
// Trigger:    A pair of halves in a VGPR, of which one is a multiply-add that
//             the scalar unit has rounded. It makes a mix instruction of that,
//             with all its SGPRs.
// Remedy:     Copy the half to a VGPR first.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardScalarMix(MachineFunction &, const Subtarget &ST) {
  return Guard({G_BUILD_VECTOR}, [&ST](MachineInstr &MI) {
    bool Changed = false;
    for (MachineOperand &Half : MI.explicit_uses()) {
      Register Reg = Half.getReg();
      if (ST.MRI.getVRegDef(Reg)->getOpcode() != G_FPTRUNC ||
          ST.bankOf(Reg) != Bank::SGPR ||
          ST.bankOf(MI.getOperand(0).getReg()) != Bank::VGPR)
        continue;
      DstOp Vector(&ST.bank(Bank::VGPR), ST.MRI.getType(Reg));
      Half.setReg(MachineIRBuilder(MI).buildCopy(Vector, Reg).getReg(0));
      Changed = true;
    }
    return changedIf(Changed);
  });
}
