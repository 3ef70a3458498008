//===- ConstantIndex.cpp - A register index that turns out constant -------===//
//
// Stock pass: si-fold-operands
// Trigger:    An indexed move on GFX9 whose index it finds to be a constant. It
//             folds that in, and the expansion of the move takes it for a
//             register.
// Remedy:     Put the constant back in an SGPR.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardConstantIndex(MachineFunction &MF, const Subtarget &ST) {
  if (ST.has(Feature::GFX10Insts))
    return {};
  return Guard({Family::IndexedMove}, [&MRI = MF.getRegInfo(),
                                       &ST](MachineInstr &MI) {
    if (!ST.TII.getName(MI.getOpcode()).contains("GPR_IDX"))
      return Outcome::Unchanged;
    // The last operand is the first register of the range.
    MachineOperand &Index = MI.getOperand(MI.getNumExplicitOperands() - 2);
    if (!Index.isImm())
      return Outcome::Unchanged;
    Register Scalar =
        MRI.createVirtualRegister(&ST.regClass(RegClass::SReg_32_XM0_XEXEC));
    BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Op::S_MOV_B32),
            Scalar)
        .add(Index);
    Index.ChangeToRegister(Scalar, /*isDef=*/false);
    return Outcome::Changed;
  });
}
