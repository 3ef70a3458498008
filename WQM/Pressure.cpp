//===- Pressure.cpp - How many registers are in use -----------------------===//

#include "Pressure.h"
#include <numeric>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// The allocator often takes this many VGPRs more than are ever live, and
/// sometimes an eighth more again.
static constexpr int AllocatorSlack = 3;
/// So many SGPRs cost no occupancy on any processor.
static constexpr int FreeSGPRs = 48;

/// Tuples need neighbouring registers, and strict code and spilled SGPRs take
/// some for good, so the allocator runs short before the pressure says so.
static unsigned withHeadroom(unsigned Registers) {
  return Registers + Registers / 4 + 8;
}

static unsigned countAvailableVGPRs(const Subtarget &ST) {
  const TargetRegisterClass &VGPRs = ST.regClass(RegClass::VGPR_32);
  // The target reserves all the registers past the function's limit.
  return partition_point(
             VGPRs, [&](MCPhysReg Reg) { return !ST.MRI.isReserved(Reg); }) -
         VGPRs.begin();
}

static bool isVector(Register Reg, const Subtarget &ST) {
  return ST.TRI.isDivergentRegClass(ST.MRI.getRegClass(Reg));
}

/// Each half of a dword is a lane of its own.
static int countDwords(LaneBitmask Parts) {
  return divideCeil(Parts.getNumLanes(), 2);
}

namespace {

/// Adds up the sizes of live ranges, for each slot of a function.
class Tally {
public:
  explicit Tally(SlotIndexes &Slots)
      : First(Slots.getZeroIndex()),
        Changes(position(Slots.getLastIndex()) + 1) {}

  int position(SlotIndex At) const { return First.getApproxInstrDistance(At); }
  void add(const LiveRange &Range, LaneBitmask Parts) {
    for (const LiveRange::Segment &Segment : Range) {
      Changes[position(Segment.start)] += countDwords(Parts);
      Changes[position(Segment.end)] -= countDwords(Parts);
    }
  }
  /// What is live just after each position.
  std::vector<int> sum() const {
    std::vector<int> Live(Changes.size());
    std::partial_sum(Changes.begin(), Changes.end(), Live.begin());
    return Live;
  }

private:
  SlotIndex First;
  std::vector<int> Changes;
};

} // namespace

static int findVGPRLimit(int Peak, const Subtarget &ST) {
  int Room = ST.maxVGPRsAtOccupancyOf(Peak) - AllocatorSlack;
  // So close to losing a wave, any change may tip the allocator over.
  if (Peak > Room)
    return 0;
  int Limit = Room - Peak / 8;

  return withHeadroom(Limit) <= countAvailableVGPRs(ST) ? Limit : Peak;
}

Pressure::Pressure(const Code &C, bool OfVectors) : C(C), OfVectors(OfVectors) {
  Tally Live(*C.LIS.getSlotIndexes());
  for (Register Reg : C.registers()) {
    if (isVector(Reg, C.ST) != OfVectors)
      continue;
    const LiveInterval &Interval = C.LIS.getInterval(Reg);
    if (!Interval.hasSubRanges())
      Live.add(Interval, C.ST.MRI.getMaxLaneMaskForVReg(Reg));
    for (const LiveInterval::SubRange &Part : Interval.subranges())
      Live.add(Part, Part.LaneMask);
  }

  std::vector<int> Sums = Live.sum();
  for (Index I : seq(C.size())) {
    int Position = Live.position(C.LIS.getInstructionIndex(*C[I].MI));
    LiveBefore.push_back(Sums[std::max(Position - 1, 0)]);
  }
  int Peak = *max_element(Sums);
  Limit = OfVectors ? findVGPRLimit(Peak, C.ST) : std::max(Peak, FreeSGPRs);
}

bool Pressure::allows(ArrayRef<Index> Order, Index Next) const {
  const Subtarget &ST = C.ST;
  SlotIndex End = C.LIS.getInstructionIndex(*C[Next].MI);
  SmallDenseMap<Register, LaneBitmask, 64> LiveParts;
  int Live = LiveBefore[Next];

  auto StepBack = [&](const MachineOperand &MO) {
    Register Reg = MO.getReg();
    if (!Reg.isVirtual() || isVector(Reg, ST) != OfVectors ||
        (MO.isUse() && MO.isUndef()))
      return;
    auto [Entry, IsNew] = LiveParts.try_emplace(Reg);
    LaneBitmask &Parts = Entry->second, All = ST.MRI.getMaxLaneMaskForVReg(Reg);
    if (IsNew) {
      const LiveInterval &Interval = C.LIS.getInterval(Reg);
      if (!Interval.hasSubRanges() && Interval.liveAt(End))
        Parts = All;
      for (const LiveInterval::SubRange &Part : Interval.subranges())
        if (Part.liveAt(End))
          Parts |= Part.LaneMask;
    }
    LaneBitmask Named = All & ST.TRI.getSubRegIndexLaneMask(MO.getSubReg());
    Live -= countDwords(Parts);
    Parts = MO.isDef() ? Parts & ~Named : Parts | Named;
    Live += countDwords(Parts);
  };
  return all_of(reverse(Order), [&](Index I) {
    for_each(C[I].MI->all_defs(), StepBack);
    for_each(C[I].MI->all_uses(), StepBack);
    return Live <= Limit;
  });
}
