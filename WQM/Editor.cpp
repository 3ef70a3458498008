//===- Editor.cpp - Change code that has live intervals -------------------===//

#include "Editor.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// SlotIndexes sorts all blocks for each new one. Past this many, it is cheaper
/// to analyze the function afresh.
static constexpr unsigned MaxSplitsInPlace = 16;

void Editor::moveTo(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                    DebugLoc NewLocation) {
  Block = &MBB;
  Position = Before;
  Location = std::move(NewLocation);
}

MachineInstrBuilder Editor::build(const MCInstrDesc &Desc) {
  MachineInstrBuilder MI = BuildMI(*Block, Position, Location, Desc);
  Added.push_back(MI);
  return MI;
}

MachineInstrBuilder Editor::copy(Register To, Register From) {
  return build(ST.TII.get(TargetOpcode::COPY)).addDef(To).addReg(From);
}

Register Editor::createMask() {
  return MF.getRegInfo().createVirtualRegister(&ST.savedMaskClass());
}

// STOCK-FAULT(forwarded-exec-copy): si-optimize-exec-masking-pre-ra replaces a
// COPY of EXEC that has one reader nearby with EXEC itself, even if EXEC
// changes in between. So this is a move.
void Editor::saveExec(Register To) {
  build(MaskOp::Move, To).addReg(ST.exec());
}

Register Editor::createFlag() {
  return MF.getRegInfo().createVirtualRegister(
      &ST.regClass(RegClass::SReg_32_XM0_XEXEC));
}

Register Editor::saveSCC() {
  Register Saved = createFlag();
  copy(Saved, ST.reg(PhysReg::SCC));
  return Saved;
}

void Editor::restoreSCC(Register Saved) { copy(ST.reg(PhysReg::SCC), Saved); }

void Editor::willChange(const MachineInstr &MI) {
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.getReg())
      Touched.insert(MO.getReg());
}

void Editor::erase(MachineInstr &MI) {
  willChange(MI);
  LIS.RemoveMachineInstrFromMaps(MI);
  MI.eraseFromParent();
}

void Editor::splitBlocks(LiveIntervals *Updated) {
  // From the back, each instruction moves only once.
  for (MachineInstr *Last : reverse(Splits))
    Last->getParent()->splitAt(*Last, /*UpdateLiveIns=*/true, Updated);
  if (!Splits.empty())
    LIS.getDomTree().recalculate(MF);
}

void Editor::recomputeIntervals() {
  for (Register Reg : Touched)
    if (Reg.isPhysical())
      LIS.removeAllRegUnitsForPhysReg(Reg);
    else
      recomputeInterval(Reg, LIS, ST.MRI);
}

bool Editor::canUpdateInPlace() const {
  if (Splits.size() > MaxSplitsInPlace)
    return false;
  // STOCK-FAULT(split-with-call): LiveIntervals would go on looking for a
  // call's clobbers in its old place.
  if (!LIS.getRegMaskSlots().empty() && !Splits.empty())
    return false;
  // STOCK-FAULT(recomputed-argument): LiveIntervals learns that a register
  // holds an argument only when it starts afresh.
  for (Register Reg : Touched)
    if (Reg.isPhysical() && any_of(MF.front().liveins(), [&](const auto &In) {
          return ST.TRI.regsOverlap(In.PhysReg, Reg);
        }))
      return false;
  // STOCK-FAULT(split-at-debug-value): SlotIndexes cannot start a new block at
  // an instruction that has no index.
  return none_of(Splits, [](const MachineInstr *Last) {
    return Last->getNextNode() && Last->getNextNode()->isDebugOrPseudoInstr();
  });
}

bool Editor::finish() {
  bool Changed = !Added.empty() || !Touched.empty();
  for (MachineInstr *MI : Added)
    willChange(*MI);
  if (canUpdateInPlace()) {
    for (MachineInstr *MI : Added)
      LIS.InsertMachineInstrInMaps(*MI);
    splitBlocks(&LIS);
    recomputeIntervals();
  } else {
    splitBlocks(nullptr);
    LIS.getSlotIndexes()->reanalyze(MF);
    for (unsigned I = 0; I != ST.MRI.getNumVirtRegs(); ++I)
      keepLanesAfterReads(Register::index2VirtReg(I), ST.MRI,
                          *LIS.getSlotIndexes());
    LIS.reanalyze(MF);
  }
  Added.clear();
  Splits.clear();
  Touched.clear();
  return Changed;
}
