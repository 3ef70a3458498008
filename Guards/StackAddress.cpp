//===- StackAddress.cpp - Computing a stack address writes SCC ------------===//
//
// Stock pass: prologepilog
// Trigger:    A stack address in a scalar instruction of a callable function,
//             while SCC is live. It computes the address in a way that
//             overwrites SCC, or leaves it in a VGPR.
// Remedy:     Put the address in a move of its own, for which the pass is
//             right.
// Upstream:   llvm/llvm-project 223789 and 221972 are related
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;

static bool mayHaveLiveSCC(const MachineInstr &MI, const Subtarget &ST) {
  MCRegister SCC = ST.reg(PhysReg::SCC);
  return MI.readsRegister(SCC, /*TRI=*/nullptr) ||
         !MI.definesRegister(SCC, /*TRI=*/nullptr);
}

Guard quadrille::guardStackAddress(MachineFunction &MF, const Subtarget &ST) {
  if (!isCallableCC(MF.getFunction().getCallingConv()))
    return {};
  return Guard({Family::Scalar}, [&MRI = MF.getRegInfo(),
                                  &ST](MachineInstr &MI) {
    if (ST.identifyMaskOp(MI) == MaskOp::Move)
      return Outcome::Unchanged;
    bool Changed = false;
    for (MachineOperand &Input : MI.explicit_uses()) {
      if (!Input.isFI() || !mayHaveLiveSCC(MI, ST))
        continue;
      Register Address =
          MRI.createVirtualRegister(&ST.regClass(RegClass::SReg_32_XM0_XEXEC));
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Op::S_MOV_B32),
              Address)
          .add(Input);
      Input.ChangeToRegister(Address, /*isDef=*/false);
      Changed = true;
    }
    return changedIf(Changed);
  });
}
