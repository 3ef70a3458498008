//===- LowerSwitches.cpp - Turn a plan into writes to EXEC ----------------===//

#include "Lowering.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

Register Lowering::liveMask() {
  if (!LiveMask)
    LiveMask = Edit.createMask();
  return LiveMask;
}

// Reloads go after the EXEC writes that start a block. A separate save ends
// those, and so keeps the reloads ahead of the window.
MachineInstr *Lowering::openWindowAfterReloads(Register Saved) {
  Edit.saveExec(Saved);
  return Edit.build(MaskOp::And, ST.exec())
      .addReg(ST.exec())
      .addReg(liveMask());
}

// The target's memory legalizer takes the bundle apart again, or for a call
// quadrille-unseal-calls does.
void Lowering::lowerSealedWindow(MachineInstr &MI) {
  // A callee could overwrite a saved mask. But a call gets a window only at the
  // top level, where none is needed.
  MCRegister Exec = ST.exec();
  Register Saved = MI.isCall() ? Register() : Edit.createMask();
  MachineInstr *Open =
      Saved ? openWindowAfterReloads(Saved)
            : Edit.build(MaskOp::And, Exec).addReg(Exec).addReg(liveMask());
  Edit.moveTo(*MI.getParent(), std::next(MI.getIterator()));
  MachineInstr *Close = Saved
                            ? Edit.build(MaskOp::Move, Exec).addReg(Saved)
                            : Edit.build(MaskOp::WholeQuads, Exec).addReg(Exec);
  Edit.bundle(*Open, *Close);
}

void Lowering::lowerSwitches() {
  MCRegister Exec = ST.exec();
  Register BeforeWindow;
  Op Exit = Op::Other;
  auto EnterStrict = [&](Op Enter, Op MatchingExit, Index At) {
    StrictRegions.emplace_back(At, Edit.createMask());
    Edit.build(Enter, StrictRegions.back().second).addImm(-1);
    Exit = MatchingExit;
  };

  for (const Switch &S : P.Switches) {
    Edit.moveTo(*S.Block, S.Before == C[*S.Block].End
                              ? S.Block->end()
                              : MachineBasicBlock::iterator(C[S.Before].MI));
    Register SCC = S.SavesSCC ? Edit.saveSCC() : Register();
    switch (S.Action) {
    case Switch::Kind::Widen:
      Edit.build(MaskOp::WholeQuads, Exec).addReg(Exec);
      break;
    case Switch::Kind::SaveAndNarrow:
      BeforeWindow = Edit.createMask();
      if (N.MayMoveValues)
        openWindowAfterReloads(BeforeWindow);
      else
        Edit.build(MaskOp::AndSaveExec, BeforeWindow).addReg(liveMask());
      break;
    case Switch::Kind::SealedWindow:
      lowerSealedWindow(*C[S.Before].MI);
      break;
    case Switch::Kind::Narrow:
      Edit.build(MaskOp::And, Exec).addReg(Exec).addReg(liveMask());
      break;
    case Switch::Kind::Restore:
      Edit.copy(Exec, BeforeWindow);
      break;
    case Switch::Kind::EnterStrictWQM:
      EnterStrict(Op::ENTER_STRICT_WQM, Op::EXIT_STRICT_WQM, S.Before);
      break;
    case Switch::Kind::EnterStrictWWM:
      EnterStrict(Op::ENTER_STRICT_WWM, Op::EXIT_STRICT_WWM, S.Before);
      break;
    case Switch::Kind::ExitStrict:
      Edit.build(Exit, Exec).addReg(StrictRegions.back().second);
      break;
    }
    if (SCC)
      Edit.restoreSCC(SCC);
  }
}

bool Lowering::run() {
  lowerSwitches();
  keepKilledLanesOutOfLoopMasks();

  SmallVector<MachineInstr *, 1> Inits;
  MachineBasicBlock &Entry = C.MF.front();
  MachineInstr *Setup = nullptr;
  for (Index I : seq(C.size())) {
    if (isKillOrDemote(C[I].Opcode))
      lowerKill(I);
    else if (initializesExec(C[I].Opcode))
      Inits.push_back(C[I].MI);
    else if (C[I].Opcode == Op::SI_WHOLE_WAVE_FUNC_SETUP)
      Setup = C[I].MI;
    else
      lowerCopy(I);
  }

  // Each of these goes to the very top, so the last to go there runs first.
  if (LiveMask) {
    Edit.moveTo(Entry, Setup ? std::next(Setup->getIterator()) : Entry.begin());
    Edit.saveExec(LiveMask);
  }
  for (MachineInstr *Init : reverse(Inits))
    lowerInitExec(*Init);
  for (MachineInstr *Copy : RedundantCopies)
    dissolveCopy(*Copy);
  return Edit.finish();
}
