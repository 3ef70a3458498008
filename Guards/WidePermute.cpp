//===- WidePermute.cpp - A DPP move into a 64-bit operation ---------------===//
//
// Stock pass: gcn-dpp-combine
// Trigger:    From GFX11 on, a DPP move that a 64-bit shift or conversion
//             reads. It combines them, although that operation has no DPP form.
// Remedy:     Give the move a second reader, a KILL, which goes as dead code.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardWidePermute(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX11Insts))
    return {};
  return [&ST](MachineInstr &MI) {
    if (!ST.is(MI, Op::V_MOV_B32_dpp) || !MI.getOperand(0).getReg().isVirtual())
      return Outcome::Unchanged;
    auto IsWide = [&](const MachineOperand &MO) {
      return ST.isVectorRegister(MO) && MO.getReg().isVirtual() &&
             !MO.getSubReg() &&
             ST.TRI.getRegSizeInBits(MO.getReg(), ST.MRI) > 32;
    };
    // Copies may be folded away first, and the low dword of a pair is one.
    Register Moved = MI.getOperand(0).getReg();
    SmallVector<Register> Pending = {Moved};
    bool HasWideReader = false;
    while (!Pending.empty())
      for (const MachineInstr &Reader :
           ST.MRI.use_nodbg_instructions(Pending.pop_back_val())) {
        if (Reader.isKill())
          return Outcome::Unchanged;
        if (!Reader.isCopy() && !Reader.isRegSequence())
          HasWideReader |= !Reader.mayLoadOrStore() &&
                           any_of(Reader.explicit_operands(), IsWide);
        else if (Reader.getOperand(0).getReg().isVirtual() &&
                 (Reader.isCopy() || Reader.readsVirtualRegister(Moved)))
          Pending.push_back(Reader.getOperand(0).getReg());
      }
    if (!HasWideReader)
      return Outcome::Unchanged;
    BuildMI(*MI.getParent(), std::next(MI.getIterator()), MI.getDebugLoc(),
            ST.TII.get(TargetOpcode::KILL))
        .addUse(Moved);
    return Outcome::Changed;
  };
}
