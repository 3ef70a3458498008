//===- Editor.cpp - Change code that has live intervals -------------------===//

#include "Editor.h"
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

// Not a COPY: si-optimize-exec-masking-pre-ra replaces a copy of EXEC that has
// one reader nearby with EXEC itself, even if EXEC changes in between.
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

/// LiveIntervals can take a lane that is undefined at the end of a block to be
/// so at its start, and miss a read there. So a write to a part of \p Reg keeps
/// the other parts, if the block has read the register by then.
static void keepLanesAfterReads(Register Reg, const MachineRegisterInfo &MRI,
                                const SlotIndexes &Slots) {
  SmallVector<MachineOperand *, 2> Restarts;
  for (MachineOperand &Def : MRI.def_operands(Reg))
    if (Def.isUndef() && Def.getSubReg())
      Restarts.push_back(&Def);
  if (Restarts.empty())
    return;

  SmallDenseMap<const MachineBasicBlock *, SlotIndex> FirstRead;
  for (const MachineOperand &MO : MRI.reg_nodbg_operands(Reg))
    if (MO.readsReg()) {
      SlotIndex At = Slots.getInstructionIndex(*MO.getParent());
      SlotIndex &First =
          FirstRead.try_emplace(MO.getParent()->getParent(), At).first->second;
      First = std::min(First, At);
    }
  for (MachineOperand *Def : Restarts) {
    SlotIndex Read = FirstRead.lookup(Def->getParent()->getParent());
    if (Read && Read <= Slots.getInstructionIndex(*Def->getParent()))
      Def->setIsUndef(false);
  }
}

void Editor::recomputeIntervals() {
  for (Register Reg : Touched) {
    if (Reg.isPhysical()) {
      LIS.removeAllRegUnitsForPhysReg(Reg);
      continue;
    }
    if (LIS.hasInterval(Reg))
      LIS.removeInterval(Reg);
    keepLanesAfterReads(Reg, ST.MRI, *LIS.getSlotIndexes());
    // A dropped use can leave values that have nothing to do with each other.
    SmallVector<LiveInterval *> Parts;
    LIS.splitSeparateComponents(LIS.createAndComputeVirtRegInterval(Reg),
                                Parts);
  }
}

bool Editor::canUpdateInPlace() const {
  if (Splits.size() > MaxSplitsInPlace)
    return false;
  // LiveIntervals would go on looking for a call's clobbers in its old place.
  if (!LIS.getRegMaskSlots().empty() && !Splits.empty())
    return false;
  // It learns that a register holds an argument only when it starts afresh.
  for (Register Reg : Touched)
    if (Reg.isPhysical() && any_of(MF.front().liveins(), [&](const auto &In) {
          return ST.TRI.regsOverlap(In.PhysReg, Reg);
        }))
      return false;
  // SlotIndexes cannot start a new block at an instruction that has no index.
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
