//===- BankAssigner.h - Carry out a BankPlan --------------------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_BANKASSIGNER_H
#define QUADRILLE_REGBANKSELECT_BANKASSIGNER_H

#include "BankPlan.h"

namespace quadrille {

/// Gives every register a bank. Reports a GlobalISel failure if the target has
/// no mapping for some instruction.
void assignBanks(llvm::MachineFunction &MF, const Subtarget &ST,
                 const BankPlan &Plan);

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_BANKASSIGNER_H
