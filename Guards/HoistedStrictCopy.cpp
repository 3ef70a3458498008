//===- HoistedStrictCopy.cpp - Keep a strict copy in its loop -------------===//
//
// Stock pass: machinelicm
// Trigger:    A copy in strict code in a loop. Its register is reserved, so no
//             block lists that as live, and a copy does not yet read EXEC.
//             After allocation, it hoists the copy over the value that the
//             first round needs.
// Remedy:     Let the copy read EXEC, which the loop writes.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardHoistedStrictCopy(MachineFunction &MF,
                                        const Subtarget &ST) {
  return Guard({TargetOpcode::COPY}, [&MF, &ST](MachineInstr &MI) {
    const MachineOperand &Result = MI.getOperand(0);
    if (!Result.getReg().isPhysical() || !ST.MRI.isReserved(Result.getReg()) ||
        !ST.isVectorRegister(Result) || MI.readsRegister(ST.exec(), &ST.TRI))
      return Outcome::Unchanged;
    MI.addOperand(MF,
                  MachineOperand::CreateReg(ST.reg(PhysReg::EXEC),
                                            /*isDef=*/false, /*isImp=*/true));
    return Outcome::Changed;
  });
}
