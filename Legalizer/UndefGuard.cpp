//===- UndefGuard.cpp - Reads of undefined registers ----------------------===//
//
// detect-dead-lanes marks the padding of a tuple as undefined, but leaves its
// register. si-opt-vgpr-liverange then takes that for a read, and leaves
// liveness information that does not verify. And a copy that it marks so
// becomes a KILL, which si-post-ra-bundler erases though it defines a register.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

static bool defineImplicitly(MachineInstr &MI, const Subtarget &ST) {
  if (!MI.isFullCopy() || !MI.getOperand(0).getReg().isVirtual() ||
      !MI.getOperand(1).isUndef())
    return false;
  MI.setDesc(ST.TII.get(TargetOpcode::IMPLICIT_DEF));
  while (MI.getNumOperands() > 1)
    MI.removeOperand(MI.getNumOperands() - 1);
  return true;
}

static bool renameUndefinedReads(MachineInstr &MI, MachineRegisterInfo &MRI) {
  if (!MI.isRegSequence() && !MI.isPHI() && !MI.isCopy())
    return false;
  bool Changed = false;
  for (MachineOperand &Use : MI.all_uses())
    if (Use.isUndef() && Use.getReg().isVirtual() &&
        !MRI.def_empty(Use.getReg())) {
      Use.setReg(MRI.createVirtualRegister(MRI.getRegClass(Use.getReg())));
      Changed = true;
    }
  return Changed;
}

static bool guardUndefinedReads(MachineFunction &MF, const Subtarget &ST) {
  // si-opt-vgpr-liverange works only on branches.
  bool HasBranches = MF.size() > 1;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      Changed |= defineImplicitly(MI, ST) ||
                 (HasBranches && renameUndefinedReads(MI, MF.getRegInfo()));
  return Changed;
}

Pass *quadrille::createUndefGuardPass() {
  return new PlainPass<guardUndefinedReads>("Quadrille undef guard",
                                            InputStage::Selected,
                                            Purpose::Lowering, Preserves::CFG);
}
