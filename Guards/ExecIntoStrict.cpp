//===- ExecIntoStrict.cpp - A ballot that strict code reads ---------------===//
//
// Stock pass: register-coalescer
// Trigger:    A copy of EXEC, as a ballot of true is, in a function with
//             set.inactive. It replaces the copy with EXEC itself, which by
//             then has all lanes on.
// Remedy:     Read EXEC with a move.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardExecIntoStrict(MachineFunction &MF, const Subtarget &ST) {
  return Guard(
      {TargetOpcode::COPY}, [&MF, &ST, HasStrictInput = std::optional<bool>()](
                                MachineInstr &MI) mutable {
        if (!ST.isExec(MI.getOperand(1).getReg()) ||
            ST.isVectorRegister(MI.getOperand(0)))
          return Outcome::Unchanged;
        if (!HasStrictInput)
          HasStrictInput = any_of(MF, [&](const MachineBasicBlock &MBB) {
            return any_of(MBB, [&](const MachineInstr &Other) {
              return ST.is(Other, Op::V_SET_INACTIVE_B32);
            });
          });
        if (!*HasStrictInput)
          return Outcome::Unchanged;
        bool IsWhole = MI.getOperand(1).getReg() == ST.reg(PhysReg::EXEC);
        MI.setDesc(ST.desc(IsWhole ? Op::S_MOV_B64 : Op::S_MOV_B32));
        return Outcome::Changed;
      });
}
