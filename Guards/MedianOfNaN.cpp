//===- MedianOfNaN.cpp - Four mins and maxes of what may be a NaN ---------===//
//
// Stock pass: instruction-select
// Trigger:    max(min(a, b), min(max(a, b), c)), or its mirror image, whose
//             result is known to be no NaN. It selects a median, which differs
//             if an input is one, and may pick the other zero.
// Remedy:     Put a hint that says nothing on the innermost operation.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "MinMax.h"
#include "quadrille/Target/Vectors.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool haveSameInputs(const MachineInstr &A, const MachineInstr &B,
                           const MachineRegisterInfo &MRI) {
  auto Inputs = [&](const MachineInstr &MI) {
    unsigned Left = getSrcRegIgnoringCopies(MI.getOperand(1).getReg(), MRI),
             Right = getSrcRegIgnoringCopies(MI.getOperand(2).getReg(), MRI);
    return std::pair(std::min(Left, Right), std::max(Left, Right));
  };
  return Inputs(A) == Inputs(B);
}

Guard quadrille::guardMedianOfNaN(MachineFunction &, const Subtarget &ST) {
  return Guard(
      {G_FMINNUM, G_FMINNUM_IEEE, G_FMAXNUM, G_FMAXNUM_IEEE},
      [&ST](MachineInstr &MI) {
        MachineInstr *Sides[] = {findOpposite(MI.getOperand(1), ST.MRI),
                                 findOpposite(MI.getOperand(2), ST.MRI)};
        if (!Sides[0] || !Sides[1] ||
            (Sides[0]->getFlag(MachineInstr::FmNoNans) &&
             Sides[1]->getFlag(MachineInstr::FmNoNans) &&
             MI.getFlag(MachineInstr::FmNsz)))
          return Outcome::Unchanged;
        for (unsigned Side : {0, 1})
          for (MachineOperand &Input : Sides[Side]->explicit_uses()) {
            const MachineInstr *Innermost = findOpposite(Input, ST.MRI);
            if (!Innermost ||
                !haveSameInputs(*Innermost, *Sides[1 - Side], ST.MRI))
              continue;
            MachineIRBuilder B(*Sides[Side]);
            Register Hidden = B.getMRI()->cloneVirtualRegister(Input.getReg());
            B.buildAssertAlign(Hidden, Input.getReg(), Align(1));
            Input.setReg(Hidden);
            return Outcome::Changed;
          }
        return Outcome::Unchanged;
      });
}
