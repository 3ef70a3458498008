//===- Permutes.cpp - Keep a DPP move from its readers --------------------===//

#include "Permutes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardPermutesReadBy(ReaderTest IsUnfit, const Subtarget &ST) {
  return [IsUnfit, &ST](MachineInstr &MI) {
    if (!ST.is(MI, Op::V_MOV_B32_dpp) || !MI.getOperand(0).getReg().isVirtual())
      return Outcome::Unchanged;
    // Copies may be folded away first, and the low dword of a pair is one.
    Register Moved = MI.getOperand(0).getReg();
    SmallVector<Register> Pending = {Moved};
    bool HasUnfitReader = false;
    while (!Pending.empty())
      for (const MachineInstr &Reader :
           ST.MRI.use_nodbg_instructions(Pending.pop_back_val())) {
        if (Reader.isKill())
          return Outcome::Unchanged;
        if (!Reader.isCopy() && !Reader.isRegSequence())
          HasUnfitReader |= IsUnfit(Reader, ST);
        else if (Reader.getOperand(0).getReg().isVirtual() &&
                 (Reader.isCopy() || Reader.readsVirtualRegister(Moved)))
          Pending.push_back(Reader.getOperand(0).getReg());
      }
    if (!HasUnfitReader)
      return Outcome::Unchanged;
    BuildMI(*MI.getParent(), std::next(MI.getIterator()), MI.getDebugLoc(),
            ST.TII.get(TargetOpcode::KILL))
        .addUse(Moved);
    return Outcome::Changed;
  };
}
