//===- OverlapLoads.cpp - Keep independent loads in flight ----------------===//
//
// The scheduler often issues a load, waits for it, and only then issues the
// next: to reach the next step of occupancy, or because it gave up on a block.
// This moves such a load, with the work for its address, ahead of the wait.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Hoisting.h"
#include "quadrille/Target/Liveness.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions that a load is moved across.
static constexpr unsigned MaxDistance = 256;
/// A block with this many waits gets more VGPRs, even at a cost in occupancy.
static constexpr unsigned ManyWaits = 8;
static constexpr int BoughtVGPRs = 12;

namespace {

class Overlapper {
public:
  Overlapper(const MachineFunction &MF, const Subtarget &ST, LiveIntervals &LIS)
      : ST(ST), LIS(LIS), VGPRs(MF, ST, LIS, /*OfVectors=*/true),
        SGPRs(MF, ST, LIS, /*OfVectors=*/false) {}

  bool run(MachineBasicBlock &MBB, bool FromLDS, unsigned Waits);

private:
  bool isBarrier(const MachineInstr &MI) const;
  bool canRunAt(const MachineInstr &MI, const MachineInstr &Wait) const;
  bool findSlice(MachineInstr &Load, SmallVectorImpl<MachineInstr *> &Slice);
  int countNewDwords(ArrayRef<MachineInstr *> Slice, bool OfVectors) const;
  bool tryToHoist(MachineInstr &Load, int Limit);
  void startOver();

  const Subtarget &ST;
  LiveIntervals &LIS;
  LiveDwords VGPRs, SGPRs;
  /// The results of the loads that go out together.
  SmallDenseSet<Register, 16> InFlight;
  /// What follows them, starting with the first instruction that waits.
  SmallVector<MachineInstr *> Pending;
  /// The most that is live among those.
  int VGPRPeak = 0, SGPRPeak = 0;
};

} // namespace

/// Whether \p MI loads into VGPRs, from LDS or else from further away.
static bool isVectorLoad(const MachineInstr &MI, bool FromLDS,
                         const Subtarget &ST) {
  return MI.mayLoad() && !MI.mayStore() && MI.getNumExplicitDefs() == 1 &&
         (ST.family(MI) == Family::DataShare) == FromLDS &&
         isInFile(MI.getOperand(0).getReg(), /*OfVectors=*/true, ST);
}

static bool isConstantLoad(const MachineInstr &MI, const Subtarget &ST) {
  return ST.family(MI) == Family::Scalar && !MI.mayStore() &&
         MI.hasOneMemOperand() && MI.memoperands().front()->isInvariant();
}

static bool readsAny(const MachineInstr &MI,
                     const SmallDenseSet<Register, 16> &Registers) {
  return any_of(MI.all_uses(), [&](const MachineOperand &Use) {
    return Registers.contains(Use.getReg());
  });
}

/// How often \p MBB waits for loads and then issues another.
static unsigned countWaits(const MachineBasicBlock &MBB, bool FromLDS,
                           const Subtarget &ST) {
  SmallDenseSet<Register, 16> InFlight;
  unsigned Waits = 0;
  bool HasWaited = false;
  for (const MachineInstr &MI :
       instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    HasWaited |= !InFlight.empty() && readsAny(MI, InFlight);
    if (!isVectorLoad(MI, FromLDS, ST))
      continue;
    if (std::exchange(HasWaited, false)) {
      ++Waits;
      InFlight.clear();
    }
    InFlight.insert(MI.getOperand(0).getReg());
  }
  return Waits;
}

bool Overlapper::isBarrier(const MachineInstr &MI) const {
  return MI.isCall() || MI.isBundle() || MI.isInlineAsm() ||
         MI.hasUnmodeledSideEffects() || MI.hasOrderedMemoryRef() ||
         ST.TII.isSchedulingBoundary(MI, MI.getParent(), *MI.getMF());
}

/// Whether the physical registers that \p MI writes are free ahead of \p Wait.
bool Overlapper::canRunAt(const MachineInstr &MI,
                          const MachineInstr &Wait) const {
  SlotIndex At = LIS.getInstructionIndex(Wait);
  return all_of(MI.all_defs(), [&](const MachineOperand &Def) {
    return Def.getReg().isVirtual() || ST.TRI.isConstantPhysReg(Def.getReg()) ||
           (Def.isDead() && !ST.MRI.isReserved(Def.getReg()) &&
            none_of(ST.TRI.regunits(Def.getReg()), [&](MCRegUnit Unit) {
              return LIS.getRegUnit(Unit).liveAt(At);
            }));
  });
}

/// Finds \p Load and all the pending instructions that it has to follow, last
/// first. Returns false if one of them cannot move.
bool Overlapper::findSlice(MachineInstr &Load,
                           SmallVectorImpl<MachineInstr *> &Slice) {
  RegisterSet Used(ST.TRI), Written(ST.TRI);
  auto Take = [&](MachineInstr &MI) {
    Slice.push_back(&MI);
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && !(MO.isDef() && MO.getReg().isPhysical())) {
        Used.insert(MO.getReg());
        if (MO.isDef())
          Written.insert(MO.getReg());
      }
    return !readsAny(MI, InFlight) && !MI.mayRaiseFPException() &&
           canRunAt(MI, *Pending.front());
  };
  if (!Take(Load))
    return false;
  for (MachineInstr *MI : reverse(Pending)) {
    if (MI->mayStore() && !Load.isDereferenceableInvariantLoad() &&
        MI->mayAlias(static_cast<AAResults *>(nullptr), Load,
                     /*UseTBAA=*/false))
      return false;
    if (any_of(MI->operands(),
               [&](const MachineOperand &MO) {
                 return MO.isReg() &&
                        (MO.isDef() ? Used : Written).overlaps(MO.getReg());
               }) &&
        ((MI->mayLoadOrStore() && !isConstantLoad(*MI, ST)) || !Take(*MI)))
      return false;
  }
  return true;
}

/// What \p Slice leaves live that was not live so early.
int Overlapper::countNewDwords(ArrayRef<MachineInstr *> Slice,
                               bool OfVectors) const {
  SlotIndex End = LIS.getInstructionIndex(*Slice.front()).getRegSlot();
  int Dwords = 0;
  for (const MachineInstr *MI : Slice)
    for (const MachineOperand &Def : MI->all_defs())
      if (Register Reg = Def.getReg();
          isInFile(Reg, OfVectors, ST) &&
          (LIS.getInterval(Reg).liveAt(End) ||
           any_of(ST.MRI.use_nodbg_instructions(Reg), [&](MachineInstr &User) {
             return !is_contained(Slice, &User);
           })))
        Dwords += countDwords(ST.MRI.getMaxLaneMaskForVReg(Reg) &
                              ST.TRI.getSubRegIndexLaneMask(Def.getSubReg()));
  return Dwords;
}

bool Overlapper::tryToHoist(MachineInstr &Load, int Limit) {
  SmallVector<MachineInstr *> Slice;
  if (!findSlice(Load, Slice))
    return false;
  int NewVGPRs = countNewDwords(Slice, /*OfVectors=*/true),
      NewSGPRs = countNewDwords(Slice, /*OfVectors=*/false);
  // From GFX10 on, every wave has all the SGPRs.
  bool HasSGPRs =
      !NewSGPRs || SGPRPeak + NewSGPRs <= SGPRs.freeLimit() ||
      (ST.has(Feature::GFX10Insts) && SGPRs.fits(SGPRPeak + NewSGPRs));
  if (VGPRPeak + NewVGPRs > Limit || !HasSGPRs)
    return false;
  VGPRPeak += NewVGPRs;
  SGPRPeak += NewSGPRs;
  MachineInstr &Wait = *Pending.front();
  for (MachineInstr *MI : reverse(Slice)) {
    Wait.getParent()->splice(Wait, Wait.getParent(), MI);
    LIS.handleMove(*MI, /*UpdateFlags=*/true);
  }
  erase_if(Pending, [&](MachineInstr *MI) { return is_contained(Slice, MI); });
  emitRemark("quadrille-overlap-loads", "overlap-loads", Load,
             "moved a load ahead of the wait for another");
  return true;
}

void Overlapper::startOver() {
  InFlight.clear();
  Pending.clear();
  VGPRPeak = SGPRPeak = 0;
}

bool Overlapper::run(MachineBasicBlock &MBB, bool FromLDS, unsigned Waits) {
  // A wait for LDS is too short to be worth further registers.
  int Limit = std::max(FromLDS ? 0 : VGPRs.freeLimit(), VGPRs.peak());
  if (int More = VGPRs.peak() + BoughtVGPRs;
      !FromLDS && Waits >= ManyWaits && VGPRs.fits(More))
    Limit = std::max(Limit, More);
  bool Changed = false;
  startOver();
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (MI.isDebugOrPseudoInstr())
      continue;
    if (isBarrier(MI) || Pending.size() > MaxDistance)
      startOver();
    if (isVectorLoad(MI, FromLDS, ST) && !isBarrier(MI)) {
      if (!Pending.empty() && tryToHoist(MI, Limit))
        Changed = true;
      else if (!Pending.empty() || readsAny(MI, InFlight))
        startOver();
      InFlight.insert(MI.getOperand(0).getReg());
    } else if (!Pending.empty() || readsAny(MI, InFlight)) {
      Pending.push_back(&MI);
      VGPRPeak = std::max(VGPRPeak, VGPRs.before(MI));
      SGPRPeak = std::max(SGPRPeak, SGPRs.before(MI));
    }
  }
  return Changed;
}

static bool overlapLoads(MachineFunction &MF, const Subtarget &ST,
                         LiveIntervals &LIS) {
  bool Changed = false;
  // The longer waits have the first call on the registers.
  for (bool FromLDS : {false, true}) {
    std::optional<Overlapper> Mover;
    for (MachineBasicBlock &MBB : MF)
      if (unsigned Waits = countWaits(MBB, FromLDS, ST)) {
        if (!Mover)
          Mover.emplace(MF, ST, LIS);
        Changed |= Mover->run(MBB, FromLDS, Waits);
      }
  }
  return Changed;
}

Pass *quadrille::createOverlapLoadsPass() {
  return new PlainLiveIntervalsPass<overlapLoads>(
      "Quadrille: overlap loads", Purpose::Optimization, Preserves::CFG);
}
