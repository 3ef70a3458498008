//===- Permutes.cpp - Keep a DPP move from its readers --------------------===//

#include "Permutes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardPermutesReadBy(ReaderTest IsUnfit, const Subtarget &ST) {
  return Guard(
      {Op::V_MOV_B32_dpp, Op::V_MOV_B64_DPP_PSEUDO},
      [IsUnfit, &ST](MachineInstr &MI) {
        if (!MI.getOperand(0).getReg().isVirtual())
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
            HasUnfitReader |= !Reader.isCopy() && IsUnfit(Reader, ST);
            if ((Reader.isCopy() || (Reader.isRegSequence() &&
                                     Reader.readsVirtualRegister(Moved))) &&
                Reader.getOperand(0).getReg().isVirtual())
              Pending.push_back(Reader.getOperand(0).getReg());
          }
        if (!HasUnfitReader)
          return Outcome::Unchanged;
        // The pass splits a wide move, and then looks at the readers of each
        // half.
        SmallSetVector<unsigned, 2> Parts;
        for (const MachineOperand &Use : ST.MRI.use_nodbg_operands(Moved))
          Parts.insert(Use.getSubReg());
        MachineInstrBuilder Kill =
            BuildMI(*MI.getParent(), std::next(MI.getIterator()),
                    MI.getDebugLoc(), ST.TII.get(TargetOpcode::KILL));
        for (unsigned Part : Parts)
          Kill.addUse(Moved, {}, Part);
        return Outcome::Changed;
      });
}
