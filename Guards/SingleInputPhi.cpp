//===- SingleInputPhi.cpp - A value that leaves a loop at -O0 -------------===//
//
// Stock pass: phi-node-elimination
// Trigger:    At -O0, a phi with one input after a divergent loop. Its copy
//             runs before any lane is back on.
// Remedy:     Fold the phi, as LLVM does when it optimizes.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardSingleInputPhi(MachineFunction &MF, const Subtarget &ST) {
  if (MF.getTarget().getOptLevel() != CodeGenOptLevel::None)
    return {};
  return [&MRI = MF.getRegInfo(), &ST](MachineInstr &Phi) {
    if (!Phi.isPHI() || Phi.getNumOperands() != 3)
      return Outcome::Unchanged;
    Register Result = Phi.getOperand(0).getReg();
    MachineOperand Input = Phi.getOperand(1);
    MachineBasicBlock &MBB = *Phi.getParent();
    Phi.eraseFromParent();
    if (!Input.getSubReg() && !Input.isUndef() &&
        MRI.constrainRegClass(Input.getReg(), MRI.getRegClass(Result)))
      MRI.replaceRegWith(Result, Input.getReg());
    else
      // The copy goes after the end of the loop has turned the lanes back on.
      BuildMI(MBB, MBB.SkipPHIsAndLabels(MBB.begin()), DebugLoc(),
              ST.TII.get(TargetOpcode::COPY), Result)
          .add(Input);
    return Outcome::Erased;
  };
}
