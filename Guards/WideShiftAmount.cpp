//===- WideShiftAmount.cpp - Shifts by a 64-bit amount --------------------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A 64-bit multiply by a power of two, where that is legal. It
//             makes a shift by a 64-bit amount, which nothing selects.
// Remedy:     Truncate the amount.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm::TargetOpcode;
using namespace llvm;
using namespace quadrille;

Guard quadrille::guardWideShiftAmount(MachineFunction &, const Subtarget &ST) {
  return [&ST](MachineInstr &MI) {
    if (!is_contained({G_SHL, G_LSHR, G_ASHR}, MI.getOpcode()))
      return Outcome::Unchanged;
    MachineOperand &Amount = MI.getOperand(2);
    if (ST.MRI.getType(Amount.getReg()) != LLT::scalar(64))
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    std::optional<APInt> K = getIConstantVRegVal(Amount.getReg(), ST.MRI);
    Amount.setReg(
        (K ? B.buildConstant(S32, K->trunc(32)) : B.buildTrunc(S32, Amount))
            .getReg(0));
    return Outcome::Changed;
  };
}
