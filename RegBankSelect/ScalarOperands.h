//===- ScalarOperands.h - Operands that must be in SGPRs --------*- C++ -*-===//

#ifndef QUADRILLE_REGBANKSELECT_SCALAROPERANDS_H
#define QUADRILLE_REGBANKSELECT_SCALAROPERANDS_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

/// The descriptors, scalar offsets and call targets among the operands of
/// \p MI. The target wraps it in a waterfall loop if one is in VGPRs.
llvm::SmallVector<llvm::MachineOperand *, 2>
findScalarOperands(llvm::MachineInstr &MI, const Subtarget &ST);

/// Returns the uniform value \p Reg in SGPRs. Only the dwords that are not in
/// one already get a readfirstlane.
llvm::Register buildScalarCopy(llvm::Register Reg, const Subtarget &ST,
                               llvm::MachineIRBuilder &B);

} // namespace quadrille

#endif // QUADRILLE_REGBANKSELECT_SCALAROPERANDS_H
