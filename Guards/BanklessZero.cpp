//===- BanklessZero.cpp - A constant with no bank -------------------------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    x ^ x or x - x, which the lowerings for banks may bring to light.
//             It folds that to a copy of a zero with no bank, which cannot be
//             selected.
// Remedy:     Give the zero the scalar bank.
// Upstream:   None known.
// LLVM:       23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardBanklessZero(MachineFunction &MF, const Subtarget &ST) {
  return Guard({TargetOpcode::G_CONSTANT},
               [&MRI = MF.getRegInfo(), &ST](MachineInstr &MI) {
                 if (MRI.getRegClassOrRegBank(MI.getOperand(0).getReg()))
                   return Outcome::Unchanged;
                 MRI.setRegBank(MI.getOperand(0).getReg(), ST.bank(Bank::SGPR));
                 return Outcome::Changed;
               });
}
