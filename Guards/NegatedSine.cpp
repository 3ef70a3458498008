//===- NegatedSine.cpp - -sin(x) is not sin(-x) at a zero -----------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A negated llvm.amdgcn.sin, whose negation it moves to the input.
//             But the sine of a whole number of turns is +0 for either sign.
// Remedy:     Put a hint that says nothing between the two.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardNegatedSine(MachineFunction &, const Subtarget &ST) {
  return Guard({TargetOpcode::G_FNEG}, [&ST](MachineInstr &MI) {
    if (MI.getFlag(MachineInstr::FmNsz))
      return Outcome::Unchanged;
    MachineOperand &Input = MI.getOperand(1);
    const MachineInstr &Sine = *ST.MRI.getVRegDef(Input.getReg());
    if (!isCallTo(Sine, Intrinsic::amdgcn_sin) ||
        Sine.getFlag(MachineInstr::FmNsz))
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    Input.setReg(buildOpaque(Input.getReg(), B));
    return Outcome::Changed;
  });
}
