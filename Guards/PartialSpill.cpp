//===- PartialSpill.cpp - A part of a tuple is spilled over the whole -----===//
//
// Stock pass: greedy
// Trigger:    A tuple that is split where only some of its parts are needed.
//             Each piece is spilled whole to the one slot that they share, and
//             any of those spills may be dropped as a repeat of another.
// Remedy:     If the tuple is whole after the last write to it, spill it there
//             and nowhere else. Other tuples are not guarded.
// Upstream:   llvm/llvm-project issue 225054 and pull request 223465
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Exec.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// What became of one register of the code ahead of the allocator.
struct Pieces {
  int Slot = 0;
  SmallVector<MachineInstr *, 2> Spills, Reloads;
  LaneBitmask AlwaysSpilled = LaneBitmask::getAll(), Reloaded;
  /// The writes that do not just pass a piece on, in the order of the code.
  SmallVector<MachineOperand *, 1> Sources;
};

class PartialSpillGuard : public LiveIntervalsPass {
public:
  static char ID;

  PartialSpillGuard()
      : LiveIntervalsPass(ID, "Quadrille partial spill guard",
                          Purpose::Lowering, Preserves::Everything) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<VirtRegMapWrapperLegacy>();
    AU.addRequired<LiveRegMatrixWrapperLegacy>();
    AU.addRequired<LiveStacksWrapperLegacy>();
    LiveIntervalsPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;

private:
  VirtRegMap &assignments() const {
    return getAnalysis<VirtRegMapWrapperLegacy>().getVRM();
  }
  MapVector<Register, Pieces> findPieces(MachineFunction &MF,
                                         const Subtarget &ST) const;
  void spillAtSource(const Pieces &Tuple, const Subtarget &ST) const;
};

} // namespace

char PartialSpillGuard::ID = 0;

Pass *quadrille::createPartialSpillGuardPass() {
  return new PartialSpillGuard();
}

MapVector<Register, Pieces>
PartialSpillGuard::findPieces(MachineFunction &MF, const Subtarget &ST) const {
  const LiveIntervals &LIS = liveIntervals();
  auto OriginOf = [&VRM = assignments()](Register Reg) {
    return Reg.isVirtual() ? VRM.getOriginal(Reg) : Register();
  };
  MapVector<Register, Pieces> Found;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      int Slot = 0;
      if (Register Reg = ST.TII.isStoreToStackSlot(MI, Slot);
          Reg.isVirtual() && MF.getFrameInfo().isSpillSlotObjectIndex(Slot)) {
        Pieces &Tuple = Found[OriginOf(Reg)];
        Tuple.Slot = Slot;
        Tuple.Spills.push_back(&MI);
        Tuple.AlwaysSpilled &=
            findLiveParts(Reg, LIS.getInstructionIndex(MI), LIS, ST.MRI);
      } else if (Reg = ST.TII.isLoadFromStackSlot(MI, Slot);
                 Reg.isVirtual() &&
                 MF.getFrameInfo().isSpillSlotObjectIndex(Slot)) {
        Pieces &Tuple = Found[OriginOf(Reg)];
        Tuple.Reloads.push_back(&MI);
        Tuple.Reloaded |= findLiveParts(
            Reg, LIS.getInstructionIndex(MI).getDeadSlot(), LIS, ST.MRI);
      } else {
        for (MachineOperand &Def : MI.all_defs())
          if (Register Origin = OriginOf(Def.getReg());
              Origin &&
              !(MI.isCopy() && OriginOf(MI.getOperand(1).getReg()) == Origin &&
                Def.getSubReg() == MI.getOperand(1).getSubReg()))
            Found[Origin].Sources.push_back(&Def);
      }
    }
  return Found;
}

/// Whether one register has all that is written to \p Tuple, in the same lanes,
/// after the last write and ahead of any reload.
static bool isWholeAtSource(const Pieces &Tuple, const LiveIntervals &LIS,
                            const Subtarget &ST) {
  static constexpr unsigned MaxDistance = 256;
  auto PartsOf = [&](const MachineOperand *Def) {
    return Def->getSubReg() ? ST.TRI.getSubRegIndexLaneMask(Def->getSubReg())
                            : ST.MRI.getMaxLaneMaskForVReg(Def->getReg());
  };
  const MachineOperand *Source = Tuple.Sources.back();
  const MachineInstr &First = *Tuple.Sources.front()->getParent(),
                     &Last = *Source->getParent();
  LaneBitmask Held =
      PartsOf(Source) |
      findLiveParts(Source->getReg(),
                    LIS.getInstructionIndex(Last).getDeadSlot(), LIS, ST.MRI);
  if (First.getParent() != Last.getParent() ||
      any_of(Tuple.Sources, [&](const MachineOperand *Def) {
        return (PartsOf(Def) & ~Held).any();
      }))
    return false;
  unsigned Distance = 0;
  return none_of(make_range(First.getIterator(), Last.getIterator()),
                 [&](const MachineInstr &MI) {
                   return (!MI.isDebugInstr() && ++Distance > MaxDistance) ||
                          writesExec(MI, ST) ||
                          is_contained(Tuple.Reloads, &MI);
                 });
}

static bool canSpillAtSource(const Pieces &Tuple, const LiveIntervals &LIS,
                             const Subtarget &ST) {
  if (Tuple.Sources.empty() || !isWholeAtSource(Tuple, LIS, ST))
    return false;
  const MachineOperand &Source = *Tuple.Sources.back();
  return !Source.getParent()->isTerminator() &&
         !Source.getParent()->isBundled() &&
         all_of(Tuple.Spills,
                [&](const MachineInstr *Spill) {
                  return !Spill->getOperand(0).getSubReg();
                }) &&
         Tuple.Spills.front()
             ->getRegClassConstraint(0, &ST.TII, &ST.TRI)
             ->hasSubClassEq(ST.MRI.getRegClass(Source.getReg()));
}

void PartialSpillGuard::spillAtSource(const Pieces &Tuple,
                                      const Subtarget &ST) const {
  LiveIntervals &LIS = liveIntervals();
  MachineOperand &Source = *Tuple.Sources.back();
  Register Whole = Source.getReg();
  MachineBasicBlock &MBB = *Source.getParent()->getParent();
  MachineInstr *Spill =
      MBB.getParent()->CloneMachineInstr(Tuple.Spills.front());
  MBB.insertAfter(Source.getParent(), Spill);
  Spill->getOperand(0).setReg(Whole);
  Spill->getOperand(0).setIsKill(false);
  Spill->getOperand(0).setIsUndef(false);
  Source.setIsDead(false);
  LIS.InsertMachineInstrInMaps(*Spill);

  // These still end the lives of their pieces.
  for (MachineInstr *Old : Tuple.Spills) {
    Old->setDesc(ST.TII.get(TargetOpcode::KILL));
    Old->dropMemRefs(*MBB.getParent());
    while (Old->getNumOperands() != 1)
      Old->removeOperand(Old->getNumOperands() - 1);
  }

  // Each part is live or newly written, so nothing else can be in one just yet.
  LiveRegMatrix &Matrix = getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM();
  MCRegister Assigned = assignments().getPhys(Whole);
  Matrix.unassign(LIS.getInterval(Whole));
  LIS.removeInterval(Whole);
  Matrix.assign(LIS.createAndComputeVirtRegInterval(Whole), Assigned);

  // The slot is in use for longer now, so it must not be shared.
  LiveInterval &InUse =
      getAnalysis<LiveStacksWrapperLegacy>().getLS().getInterval(Tuple.Slot);
  SlotIndexes &Slots = *LIS.getSlotIndexes();
  InUse.segments.clear();
  InUse.addSegment(
      {Slots.getZeroIndex(), Slots.getLastIndex(), InUse.getValNumInfo(0)});
}

bool PartialSpillGuard::run(MachineFunction &MF, const Subtarget &ST) {
  if (!getAnalysis<LiveStacksWrapperLegacy>().getLS().getNumIntervals())
    return false;
  bool Changed = false;
  for (const auto &[Origin, Tuple] : findPieces(MF, ST)) {
    if ((Tuple.Reloaded & ~Tuple.AlwaysSpilled).none() ||
        !canSpillAtSource(Tuple, liveIntervals(), ST))
      continue;
    emitRemark("quadrille-partial-spill-guard", "partial-spill",
               *Tuple.Spills.front(), "spilled a tuple where it is whole");
    spillAtSource(Tuple, ST);
    Changed = true;
  }
  return Changed;
}
