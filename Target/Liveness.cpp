//===- Liveness.cpp - For passes that keep live intervals -----------------===//

#include "quadrille/Target/Liveness.h"

using namespace llvm;
using namespace quadrille;

void LiveIntervalsPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<LiveIntervalsWrapperPass>();
  AU.addPreserved<LiveIntervalsWrapperPass>();
  AU.addPreserved<SlotIndexesWrapperPass>();
  ShaderPass::getAnalysisUsage(AU);
}

// STOCK-FAULT(lost-tuple-lane): LiveIntervals can take a lane that is undefined
// at the end of a block to be so at its start, and miss a read there. So a
// write to a part of the register keeps the other parts, if the block has read
// the register by then.
void quadrille::keepLanesAfterReads(Register Reg,
                                    const MachineRegisterInfo &MRI,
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

void quadrille::recomputeInterval(Register Reg, LiveIntervals &LIS,
                                  const MachineRegisterInfo &MRI) {
  if (LIS.hasInterval(Reg))
    LIS.removeInterval(Reg);
  keepLanesAfterReads(Reg, MRI, *LIS.getSlotIndexes());
  SmallVector<LiveInterval *> Parts;
  LIS.splitSeparateComponents(LIS.createAndComputeVirtRegInterval(Reg), Parts);
}

void quadrille::refreshInterval(Register Reg, LiveIntervals &LIS,
                                const MachineRegisterInfo &MRI) {
  if (MRI.reg_nodbg_empty(Reg))
    return;
  for (MachineOperand &MO : MRI.reg_nodbg_operands(Reg))
    MO.isDef() ? MO.setIsDead(false) : MO.setIsKill(false);
  recomputeInterval(Reg, LIS, MRI);
}

LaneBitmask quadrille::findLiveParts(Register Reg, SlotIndex At,
                                     const LiveIntervals &LIS,
                                     const MachineRegisterInfo &MRI) {
  const LiveInterval &Life = LIS.getInterval(Reg);
  LaneBitmask All = MRI.getMaxLaneMaskForVReg(Reg), Live;
  for (const LiveInterval::SubRange &Part : Life.subranges())
    if (Part.liveAt(At))
      Live |= Part.LaneMask;
  return Life.hasSubRanges() ? Live & All : All;
}
