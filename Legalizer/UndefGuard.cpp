//===- UndefGuard.cpp - Padding that names a live register ----------------===//
//
// detect-dead-lanes marks the padding of a tuple as undefined, but leaves its
// register. si-opt-vgpr-liverange then takes that for a read, and leaves
// liveness information that does not verify.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

static bool markUndefinedReads(MachineFunction &MF, const Subtarget &ST) {
  // That pass works only on branches.
  if (MF.size() == 1)
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isRegSequence() && !MI.isPHI() && !MI.isCopy())
        continue;
      for (MachineOperand &Use : MI.all_uses())
        if (Use.isUndef() && Use.getReg().isVirtual() &&
            !ST.MRI.def_empty(Use.getReg())) {
          Use.setReg(MF.getRegInfo().createVirtualRegister(
              ST.MRI.getRegClass(Use.getReg())));
          Changed = true;
        }
    }
  return Changed;
}

Pass *quadrille::createUndefGuardPass() {
  return new PlainPass<markUndefinedReads>("Quadrille undef guard",
                                           InputStage::Selected,
                                           Purpose::Lowering, Preserves::CFG);
}
