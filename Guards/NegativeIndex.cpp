//===- NegativeIndex.cpp - Keep the index of a register from going negative
//===//
//
// Stock pass: instruction-select
// Trigger:    Element i + k of a vector, for which it starts at register k and
//             takes i for the index. But i may be negative, and the hardware's
//             index has no sign.
// Remedy:     Freeze the sum, unless i is known not to be negative.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardNegativeIndex(MachineFunction &MF, const Subtarget &ST) {
  return Guard(
      {TargetOpcode::G_EXTRACT_VECTOR_ELT, TargetOpcode::G_INSERT_VECTOR_ELT},
      [&MF, &ST](MachineInstr &MI) {
        MachineOperand &Index = MI.getOperand(MI.getNumExplicitOperands() - 1);
        const auto *Sum = getOpcodeDef<GAdd>(Index.getReg(), ST.MRI);
        if (!Sum)
          return Outcome::Unchanged;
        std::optional<ValueAndVReg> Offset =
            getIConstantVRegValWithLookThrough(Sum->getRHSReg(), ST.MRI);
        if (!Offset || Offset->Value.isNegative() ||
            GISelValueTracking(MF).signBitIsZero(Sum->getLHSReg()))
          return Outcome::Unchanged;
        Register Frozen = MF.getRegInfo().cloneVirtualRegister(Index.getReg());
        MachineIRBuilder(MI).buildFreeze(Frozen, Index.getReg());
        Index.setReg(Frozen);
        return Outcome::Changed;
      });
}
