//===- ShieldStrictRegions.cpp - Strict regions after allocation ----------===//

#include "ShieldStrictRegions.h"
#include "Marks.h"
#include "Role.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

using Position = MachineBasicBlock::iterator;

iterator_range<Position> wqm::getStrictRegion(MachineInstr &Start,
                                              const Subtarget &ST) {
  Position Begin = std::next(Position(Start)), End = Begin;
  for (; End != Start.getParent()->end() && !End->isTerminator(); ++End)
    if (endsStrictRegion(*End, ST))
      return {Begin, std::next(End)};
  return {Begin, End};
}

MCRegister wqm::findFreeMask(LiveRegUnits Taken, const Subtarget &ST) {
  // It is too late to save another register for our caller.
  for (const MCPhysReg *Reg = ST.MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    Taken.addReg(*Reg);
  for (MCPhysReg Reg : ST.savedMaskClass())
    if (Taken.available(Reg) && !ST.MRI.isReserved(Reg))
      return Reg;
  return {};
}

bool wqm::spillsScalar(const MachineInstr &MI, const Subtarget &ST) {
  // The VGPRs that hold the SGPRs move with all their lanes.
  return ST.family(MI) == Family::ScalarSpill ||
         ST.is(MI, Op::SI_RESTORE_S32_FROM_VGPR) ||
         ST.family(MI) == Family::WholeWaveSpill || ST.is(MI, Op::WWM_COPY);
}

bool wqm::isStrayMove(const MachineInstr &MI, const Subtarget &ST) {
  return !MI.getFlag(IsStrict) && !MI.isMetaInstruction() &&
         !endsStrictRegion(MI, ST) && !spillsScalar(MI, ST) &&
         classify(MI, ST) != Role::Scalar;
}

/// The register that has the EXEC from before \p Start, ahead of \p Stray.
static Register findSavedExec(MachineInstr &Start, MachineInstr &Stray,
                              const Subtarget &ST) {
  Register Saved = Start.getOperand(0).getReg();
  for (MachineInstr &MI :
       make_range(std::next(Position(Start)), Position(Stray)))
    if (MI.isCopy() && MI.getOperand(1).getReg() == Saved)
      Saved = MI.getOperand(0).getReg();
    else if (MI.modifiesRegister(Saved, &ST.TRI))
      return {};
  return Saved;
}

/// Returns false if no register has the masks that it takes.
static bool shield(MachineInstr &Start, MachineInstr &Stray,
                   const Subtarget &ST) {
  MachineBasicBlock &MBB = *Start.getParent();
  Register Saved = findSavedExec(Start, Stray, ST);
  if (!Saved)
    return false;
  for (MachineInstr &MI : make_range(Position(Start), Position(Stray)))
    MI.clearRegisterKills(Saved, &ST.TRI);

  MCRegister Exec = ST.exec();
  Position After = std::next(Position(Stray));
  auto Build = [&](Position Before, MaskOp Kind, Register Result) {
    return BuildMI(MBB, Before, DebugLoc(), ST.desc(Kind), Result);
  };
  if (ST.is(Start, Op::ENTER_STRICT_WWM)) {
    Build(After, MaskOp::Move, Exec).addImm(-1);
  } else if (MBB.computeRegisterLiveness(&ST.TRI, ST.reg(PhysReg::SCC),
                                         After) ==
             MachineBasicBlock::LQR_Dead) {
    Build(After, MaskOp::WholeQuads, Exec).addReg(Saved);
  } else {
    LiveRegUnits Live(ST.TRI);
    Live.addLiveOuts(MBB);
    for (Position At = MBB.end(); At != Position(Stray);)
      if (!(--At)->isDebugInstr())
        Live.stepBackward(*At);
    Live.addReg(Saved);
    MCRegister Quads = findFreeMask(Live, ST);
    if (!Quads)
      return false;
    Build(Stray, MaskOp::Move, Quads).addReg(Exec);
    Build(After, MaskOp::Move, Exec).addReg(Quads, RegState::Kill);
  }
  Build(Stray, MaskOp::Move, Exec).addReg(Saved);
  return true;
}

void wqm::shieldStrictRegions(MachineBasicBlock &MBB, const Subtarget &ST) {
  for (MachineInstr &Start : MBB) {
    if (!startsStrictRegion(Start, ST))
      continue;
    SmallVector<MachineInstr *> Strays;
    for (MachineInstr &MI : getStrictRegion(Start, ST))
      if (isStrayMove(MI, ST))
        Strays.push_back(&MI);
    for (MachineInstr *Stray : Strays)
      if (!shield(Start, *Stray, ST))
        reportError(*MBB.getParent(),
                    "too few SGPRs to keep a mask across a strict region",
                    Stray->getDebugLoc());
  }
}
