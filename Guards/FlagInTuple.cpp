//===- FlagInTuple.cpp - A copy of SCC into a part of a tuple -------------===//
//
// Stock pass: machine-scheduler
// Trigger:    A copy of SCC that the coalescer makes a write to a part of a
//             tuple. The scheduler moves it next to its compare after it has
//             set the undef flags, so the write to another part seems to end
//             its value.
// Remedy:     Make it the select that it would become later.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// Whether the coalescer may make \p Reg a part of a scalar tuple.
static bool mayJoinTuple(Register Reg, const Subtarget &ST) {
  SmallSetVector<Register, 8> Copies;
  Copies.insert(Reg);
  for (size_t Next = 0; Next != Copies.size(); ++Next)
    for (const MachineInstr &Reader :
         ST.MRI.use_nodbg_instructions(Copies[Next])) {
      bool MakesTuple = Reader.isRegSequence() || Reader.isInsertSubreg();
      if (!MakesTuple && !Reader.isCopy() && !Reader.isPHI())
        continue;
      const MachineOperand &Result = Reader.getOperand(0);
      if (!Result.getReg().isVirtual() || ST.isVectorRegister(Result))
        continue;
      if (MakesTuple)
        return true;
      Copies.insert(Result.getReg());
    }
  return false;
}

Guard quadrille::guardFlagInTuple(MachineFunction &MF, const Subtarget &ST) {
  return Guard({TargetOpcode::COPY}, [&MF, &ST](MachineInstr &MI) {
    if (MI.getOperand(1).getReg() != ST.reg(PhysReg::SCC))
      return Outcome::Unchanged;
    Register Flag = MI.getOperand(0).getReg();
    if (!Flag.isVirtual() || !mayJoinTuple(Flag, ST) ||
        !MF.getRegInfo().constrainRegClass(Flag,
                                           &ST.regClass(RegClass::SReg_32)))
      return Outcome::Unchanged;
    BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Op::S_CSELECT_B32),
            Flag)
        .addImm(1)
        .addImm(0);
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}
