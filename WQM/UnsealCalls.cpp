//===- UnsealCalls.cpp - Take calls out of their bundles again ------------===//
//
// The target takes apart a sealed window around a memory access, but not one
// around a call. In a bundle, the callee's stack and registers would go
// uncounted.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Target/ShaderPass.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace quadrille;

static void unbundle(MachineInstr &Head) {
  for (MachineInstr *MI = Head.getNextNode(); MI && MI->isBundledWithPred();
       MI = MI->getNextNode()) {
    MI->unbundleFromPred();
    for (MachineOperand &Use : MI->all_uses())
      Use.setIsInternalRead(false);
  }
  Head.eraseFromParent();
}

static bool unsealCalls(MachineFunction &MF, const Subtarget &) {
  if (!MF.getFrameInfo().hasCalls())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isBundle() && MI.isCall()) {
        unbundle(MI);
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createUnsealCallsPass() {
  return new PlainPass<unsealCalls>("Quadrille: unseal calls",
                                    InputStage::Selected, Purpose::Lowering,
                                    Preserves::CFG);
}
