//===- SwapAcrossCall.cpp - A swap with a register that is gone -----------===//
//
// Stock pass: si-shrink-instructions
// Trigger:    A VGPR is copied to safety ahead of a call, and after the call
//             changes places with another. The pass makes a swap of the three
//             moves, and overlooks that the call has overwritten the VGPR.
// Remedy:     Have the call define that VGPR by name.
// Upstream:   None known.
// LLVM:       23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// Twice as far as the stock pass looks.
static constexpr unsigned SearchBudget = 32;

Guard quadrille::guardSwapAcrossCall(MachineFunction &MF, const Subtarget &ST) {
  if (!MF.getFrameInfo().hasCalls())
    return {};
  return [&MF, &ST](MachineInstr &Call) {
    if (!Call.isCall() || Call.isReturn() || Call.isBundle())
      return Outcome::Unchanged;
    unsigned Distance = 0;
    bool Changed = false;
    for (const MachineInstr &MI :
         instructionsWithoutDebug(std::next(Call.getReverseIterator()),
                                  Call.getParent()->instr_rend())) {
      if (!MI.isInsideBundle() && !MI.isMetaInstruction() &&
          ++Distance > SearchBudget)
        break;
      // The target calls every vector move so.
      if (!MI.isMoveImmediate() || !MI.getOperand(1).isReg() ||
          !ST.isVectorRegister(MI.getOperand(1)))
        continue;
      Register Saved = MI.getOperand(1).getReg();
      if (Call.definesRegister(Saved, /*TRI=*/nullptr) ||
          !Call.modifiesRegister(Saved, &ST.TRI))
        continue;
      MachineInstrBuilder(MF, Call).addReg(Saved, RegState::ImplicitDefine |
                                                      RegState::Dead);
      Changed = true;
    }
    return changedIf(Changed);
  };
}
