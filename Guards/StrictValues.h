//===- StrictValues.h - What si-pre-allocate-wwm-regs assigns ---*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_STRICTVALUES_H
#define QUADRILLE_GUARDS_STRICTVALUES_H

#include "quadrille/Target/Exec.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"

namespace quadrille {

/// The VGPRs that strict regions write, in the order of their assignment.
inline llvm::SetVector<llvm::Register>
findStrictValues(llvm::MachineFunction &MF, const Subtarget &ST) {
  llvm::SetVector<llvm::Register> Values;
  if (MF.empty())
    return Values;
  for (const llvm::MachineBasicBlock *MBB :
       llvm::ReversePostOrderTraversal<llvm::MachineFunction *>(&MF)) {
    bool InRegion = false;
    for (const llvm::MachineInstr &MI : *MBB) {
      InRegion =
          startsStrictRegion(MI, ST) || (InRegion && !endsStrictRegion(MI, ST));
      if (!InRegion)
        continue;
      for (const llvm::MachineOperand &Def : MI.defs())
        if (ST.isVectorRegister(Def) && Def.getReg().isVirtual() &&
            ST.bankOf(Def.getReg()) == Bank::VGPR)
          Values.insert(Def.getReg());
    }
  }
  return Values;
}

} // namespace quadrille

#endif // QUADRILLE_GUARDS_STRICTVALUES_H
