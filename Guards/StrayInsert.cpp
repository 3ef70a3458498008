//===- StrayInsert.cpp - Keep an indexed write inside its vector ----------===//
//
// Stock pass: instruction-select
// Trigger:    An insertelement whose index may be out of range. That gives
//             poison, but the indexed move overwrites whichever register lies
//             there.
// Remedy:     Limit the index, unless it is known to be in range.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardStrayInsert(MachineFunction &MF, const Subtarget &ST) {
  return Guard({TargetOpcode::G_INSERT_VECTOR_ELT}, [&MF,
                                                     &ST](MachineInstr &MI) {
    const auto *Insert = cast<GInsertVectorElement>(&MI);
    unsigned Last = ST.MRI.getType(Insert->getVectorReg()).getNumElements() - 1;
    Register Index = Insert->getIndexReg();
    if (GISelValueTracking(MF).getKnownBits(Index).getMaxValue().ule(Last))
      return Outcome::Unchanged;
    MachineRegisterInfo &MRI = MF.getRegInfo();
    MachineIRBuilder B(MI);
    Register Limit = MRI.createGenericVirtualRegister(S32),
             Limited = MRI.createGenericVirtualRegister(S32);
    for (Register Reg : {Limit, Limited})
      MRI.setRegBank(Reg, ST.bank(Bank::SGPR));
    B.buildUMin(Limited, Index, B.buildConstant(Limit, Last));
    MI.getOperand(3).setReg(Limited);
    return Outcome::Changed;
  });
}
