//===- RegisterRisk.cpp - Whether the allocator may move values -----------===//
//
// A copy or a reload moves only the active lanes. With registers to spare, the
// greedy allocator makes neither, and a value that was computed in WQM can be
// read in exact mode with its helper lanes intact.
//
//===----------------------------------------------------------------------===//

#include "Needs.h"
#include "llvm/Target/TargetMachine.h"
#include <numeric>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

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

bool wqm::allocatorMayMoveValues(const Code &C) {
  const Subtarget &ST = C.ST;
  if (C.MF.getTarget().getOptLevel() == CodeGenOptLevel::None ||
      !C.LIS.getRegMaskSlots().empty())
    return true;

  SmallVector<std::pair<Register, int>, 256> Values;
  unsigned Total = 0;
  for (Register Reg : C.registers()) {
    const TargetRegisterClass *RC = ST.MRI.getRegClass(Reg);
    if (!ST.TRI.isDivergentRegClass(RC))
      continue;
    int Size = divideCeil(ST.TRI.getRegSizeInBits(*RC).getFixedValue(), 32);
    Values.emplace_back(Reg, Size);
    Total += Size;
  }
  unsigned Available = countAvailableVGPRs(ST);
  if (withHeadroom(Total) <= Available)
    return false;

  SlotIndex First = C.LIS.getSlotIndexes()->getZeroIndex();
  std::vector<int> Changes(
      First.getApproxInstrDistance(C.LIS.getSlotIndexes()->getLastIndex()) + 1);
  for (auto [Reg, Size] : Values)
    LLVM_PREFETCH(&C.LIS.getInterval(Reg), 0, 3);
  for (auto [Reg, Size] : Values)
    for (const LiveRange::Segment &Segment : C.LIS.getInterval(Reg)) {
      Changes[First.getApproxInstrDistance(Segment.start)] += Size;
      Changes[First.getApproxInstrDistance(Segment.end)] -= Size;
    }
  std::partial_sum(Changes.begin(), Changes.end(), Changes.begin());
  return withHeadroom(*max_element(Changes)) > Available;
}
