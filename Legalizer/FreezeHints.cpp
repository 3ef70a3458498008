//===- FreezeHints.cpp - Hints that the target can give a bank ------------===//
//
// We hide values from the stock combiners, and recast halves, with an alignment
// hint that says nothing. LLVM 23's amdgpu-regbanklegalize has no rule for a
// hint of 16 bits, but has one for a freeze, which also ends as a copy.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

static bool freezeHints(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == TargetOpcode::G_ASSERT_ALIGN &&
          ST.MRI.getType(MI.getOperand(0).getReg()) == S16) {
        MI.setDesc(ST.TII.get(TargetOpcode::G_FREEZE));
        MI.removeOperand(2);
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createFreezeHintsPass() {
  return new PlainPass<freezeHints>("Quadrille: freeze hints",
                                    InputStage::Legalized, Purpose::Lowering,
                                    Preserves::CFG);
}
