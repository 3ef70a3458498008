//===- ZeroMinus.cpp - 0 - x is not -x ------------------------------------===//
//
// Stock pass: instruction-select
// Trigger:    A subtraction from +0 that a vector instruction reads. It makes a
//             negation modifier of that, which gives -0 for +0.
// Remedy:     Subtract from an integer zero. The selector knows only
//             floating-point constants.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardZeroMinus(MachineFunction &MF, const Subtarget &) {
  return Guard({TargetOpcode::G_FSUB}, [&MRI =
                                            MF.getRegInfo()](MachineInstr &MI) {
    if (MI.getFlag(MachineInstr::FmNsz))
      return Outcome::Unchanged;
    MachineOperand &Left = MI.getOperand(1);
    const ConstantFP *K = getConstantFPVRegVal(Left.getReg(), MRI);
    if (!K || !K->getValue().isPosZero())
      return Outcome::Unchanged;
    Left.setReg(MachineIRBuilder(MI)
                    .buildConstant(MRI.cloneVirtualRegister(Left.getReg()), 0)
                    .getReg(0));
    return Outcome::Changed;
  });
}
