//===- WaterfallInputs.cpp - Keep what a waterfall loop compares ----------===//
//
// Stock pass: si-opt-vgpr-liverange
// Trigger:    A VGPR whose last reader is at the top of a waterfall loop. That
//             pass frees it from there on, since only lanes that are done run
//             the body. But a reload or a copy that takes the register may come
//             ahead of the body, and then overwrites it for the lanes that go
//             round again.
// Remedy:     Have the instruction that starts the body read it too.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;

static Outcome keepInputs(MachineBasicBlock &Header, const Subtarget &ST) {
  SmallSetVector<std::pair<Register, unsigned>, 8> Inputs;
  for (MachineInstr &MI : Header) {
    if (ST.is(MI, Op::V_READFIRSTLANE_B32))
      if (const MachineOperand &Input = MI.getOperand(1);
          Input.isReg() && Input.getReg().isVirtual() && !Input.isUndef())
        Inputs.insert({Input.getReg(), Input.getSubReg()});
    // The compares may read other copies of the same values.
    if (ST.family(MI) == Family::Compare)
      for (const MachineOperand &Input : MI.explicit_uses())
        if (ST.isVectorRegister(Input) && Input.getReg().isVirtual() &&
            !Input.isUndef())
          Inputs.insert({Input.getReg(), Input.getSubReg()});
    if (ST.identifyMaskOp(MI) != MaskOp::AndSaveExec)
      continue;
    for (auto [Reg, Part] : Inputs) {
      ST.MRI.clearKillFlags(Reg);
      MachineInstrBuilder(*MI.getMF(), MI)
          .addUse(Reg, RegState::Implicit, Part);
    }
    return changedIf(!Inputs.empty());
  }
  return Outcome::Unchanged;
}

Guard quadrille::guardWaterfallInputs(MachineFunction &, const Subtarget &ST) {
  return [&ST](MachineInstr &MI) {
    return ST.is(MI, Op::SI_WATERFALL_LOOP)
               ? keepInputs(*MI.getOperand(0).getMBB(), ST)
               : Outcome::Unchanged;
  };
}
