//===- UndefinedCopy.cpp - A copy of nothing still defines a register -----===//
//
// Stock pass: si-post-ra-bundler
// Trigger:    A copy that detect-dead-lanes has marked as undefined. It becomes
//             a KILL, which the bundler erases although it defines a register.
// Remedy:     Turn the copy into an IMPLICIT_DEF.
// Upstream:   llvm/llvm-project pull request 218349, closed unmerged
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardUndefinedCopy(MachineFunction &, const Subtarget &ST) {
  return Guard({TargetOpcode::COPY}, [&ST](MachineInstr &MI) {
    if (!MI.isFullCopy() || !MI.getOperand(1).isUndef())
      return Outcome::Unchanged;
    MI.setDesc(ST.TII.get(TargetOpcode::IMPLICIT_DEF));
    while (MI.getNumOperands() > 1)
      MI.removeOperand(MI.getNumOperands() - 1);
    return Outcome::Changed;
  });
}
