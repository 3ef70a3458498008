//===- MinMax.h - Pairs of a minimum and a maximum --------------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_MINMAX_H
#define QUADRILLE_GUARDS_MINMAX_H

#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

namespace quadrille {

/// The definition of \p Input, if that is a min and its reader a max of the
/// same kind, or the other way round.
inline llvm::MachineInstr *findOpposite(const llvm::MachineOperand &Input,
                                        const llvm::MachineRegisterInfo &MRI) {
  const llvm::MachineInstr &Reader = *Input.getParent();
  llvm::MachineInstr *Def = getDefIgnoringCopies(Input.getReg(), MRI);
  if (isFloatMin(Reader) || isFloatMax(Reader))
    return (isFloatMin(Reader) ? isFloatMax(*Def) : isFloatMin(*Def)) ? Def
                                                                      : nullptr;
  return Def->getOpcode() == llvm::getInverseGMinMaxOpcode(Reader.getOpcode())
             ? Def
             : nullptr;
}

} // namespace quadrille

#endif // QUADRILLE_GUARDS_MINMAX_H
