//===- DebugFixup.cpp - Debug values that have lost their register --------===//
//
// The selector erases what it has folded into another instruction, and leaves
// any debug value that it cannot rewrite. That no longer verifies once a later
// pass has marked it as undefined.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"

using namespace llvm;
using namespace quadrille;

static bool dropLostDebugValues(MachineFunction &MF, const Subtarget &ST) {
  if (!MF.getFunction().getSubprogram())
    return false;
  auto IsLost = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() &&
           ST.MRI.def_empty(MO.getReg());
  };
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue() && any_of(MI.debug_operands(), IsLost)) {
        MI.setDebugValueUndef();
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createDebugFixupPass() {
  return new PlainPass<dropLostDebugValues>(
      "Quadrille debug fixup", InputStage::Selected, Purpose::Lowering,
      Preserves::Everything);
}
