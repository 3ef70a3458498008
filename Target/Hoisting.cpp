//===- Hoisting.cpp - For passes that move instructions up ----------------===//

#include "quadrille/Target/Hoisting.h"
#include <numeric>

using namespace llvm;
using namespace quadrille;

/// The allocator often takes this many VGPRs more than are ever live, and
/// sometimes an eighth more again.
static constexpr int AllocatorSlack = 3;
/// So many SGPRs cost no occupancy on any processor.
static constexpr int FreeSGPRs = 48;

void RegisterSet::insert(Register Reg) {
  if (Reg.isVirtual())
    Virtual.insert(Reg);
  else if (Reg)
    Physical.insert(Reg);
}

bool RegisterSet::overlaps(Register Reg) const {
  return Reg.isVirtual() ? Virtual.contains(Reg)
                         : Reg && any_of(Physical, [&](Register Member) {
                             return TRI.regsOverlap(Member, Reg);
                           });
}

bool quadrille::isInFile(Register Reg, bool OfVectors, const Subtarget &ST) {
  return Reg.isVirtual() &&
         ST.TRI.isDivergentRegClass(ST.MRI.getRegClass(Reg)) == OfVectors;
}

LiveDwords::LiveDwords(const MachineFunction &MF, const Subtarget &ST,
                       const LiveIntervals &LIS, bool OfVectors,
                       bool WholeTuples)
    : ST(ST), OfVectors(OfVectors) {
  SlotIndexes &Slots = *LIS.getSlotIndexes();
  auto Position = [First = Slots.getZeroIndex()](SlotIndex At) {
    return First.getApproxInstrDistance(At);
  };
  std::vector<int> After(Position(Slots.getLastIndex()) + 1);
  auto Add = [&](const LiveRange &Range, LaneBitmask Parts) {
    for (const LiveRange::Segment &Segment : Range) {
      After[Position(Segment.start)] += countDwords(Parts);
      After[Position(Segment.end)] -= countDwords(Parts);
    }
  };
  for (unsigned Index : seq(ST.MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (ST.MRI.reg_nodbg_empty(Reg) || !LIS.hasInterval(Reg) ||
        !isInFile(Reg, OfVectors, ST))
      continue;
    const LiveInterval &Interval = LIS.getInterval(Reg);
    if (WholeTuples || !Interval.hasSubRanges())
      Add(Interval, ST.MRI.getMaxLaneMaskForVReg(Reg));
    else
      for (const LiveInterval::SubRange &Part : Interval.subranges())
        Add(Part, Part.LaneMask);
  }
  std::partial_sum(After.begin(), After.end(), After.begin());
  Peak = *max_element(After);
  Before.reserve(MF.getInstructionCount());
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB.begin(), MBB.end()))
      Before[&MI] =
          After[std::max(Position(LIS.getInstructionIndex(MI)) - 1, 0)];
}

// Tuples need neighbouring registers, and strict code and spilled SGPRs take
// some for good, so the allocator runs short before the pressure says so.
bool LiveDwords::fits(int Dwords) const {
  const TargetRegisterClass &File =
      ST.regClass(OfVectors ? RegClass::VGPR_32 : RegClass::SGPR_32);
  // The target reserves all the registers past the function's limit.
  int Available =
      partition_point(File,
                      [&](MCPhysReg Reg) { return !ST.MRI.isReserved(Reg); }) -
      File.begin();
  return Dwords + Dwords / 4 + 8 <= Available;
}

int LiveDwords::freeLimit() const {
  if (!OfVectors)
    return std::max(Peak, FreeSGPRs);
  int Room = ST.maxVGPRsAtOccupancyOf(Peak) - AllocatorSlack;
  if (Peak > Room)
    return 0;
  int Limit = Room - Peak / 8;
  return fits(Limit) ? Limit : Peak;
}
