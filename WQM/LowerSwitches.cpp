//===- LowerSwitches.cpp - Turn a plan into switches and marks ------------===//

#include "Lowering.h"
#include "Marks.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

Register Lowering::liveMask() {
  if (!LiveMask)
    LiveMask = Edit.createMask();
  return LiveMask;
}

void Lowering::mark(Index I) {
  MachineInstr &MI = *C[I].MI;
  RunsIn Planned = P.Modes[I];
  clearMarks(MI);
  if (Planned.Region != Strict::No)
    return MI.setFlag(IsStrict);
  bool MustBeExact = N.Instrs[I].Base == Mode::Exact;
  if (!Planned.InWindow || (C[I].Kind == Role::Scalar && !MustBeExact))
    return;

  if (!MustBeExact)
    MI.setFlag(MayBeExact);
  if (MustBeExact || C[I].Kind == Role::Read) {
    WindowRegisters Regs = {liveMask(), Edit.createMask(), {}};
    if (MustBeExact && C[I].SCCLiveBefore)
      Regs.SavedSCC = Edit.createFlag();
    addWindowRegisters(MI, Regs);
    for (Register Reg : {Regs.LiveMask, Regs.SavedExec, Regs.SavedSCC})
      if (Reg)
        Edit.addedOperand(Reg);
  }
}

void Lowering::lowerSwitches() {
  MCRegister Exec = ST.exec();
  Op Exit = Op::Other;
  auto EnterStrict = [&](Op Enter, Op MatchingExit, const Switch &S) {
    StrictRegions.emplace_back(S.Before, Edit.createMask());
    Edit.build(Enter, StrictRegions.back().second)
        .addImm(-1)
        .setMIFlags(S.InWindow ? MayBeExact : MachineInstr::NoFlags);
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
    case Switch::Kind::Narrow:
      Edit.build(MaskOp::And, Exec)
          .addReg(Exec)
          .addReg(liveMask())
          .setMIFlags(S.InWindow ? MayBeExact : MachineInstr::NoFlags);
      break;
    case Switch::Kind::EnterStrictWQM:
      EnterStrict(Op::ENTER_STRICT_WQM, Op::EXIT_STRICT_WQM, S);
      break;
    case Switch::Kind::EnterStrictWWM:
      EnterStrict(Op::ENTER_STRICT_WWM, Op::EXIT_STRICT_WWM, S);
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
    mark(I);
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
