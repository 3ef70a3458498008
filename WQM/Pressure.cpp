//===- Pressure.cpp - How many registers are in use -----------------------===//

#include "Pressure.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

bool Pressure::allows(ArrayRef<Index> Order, Index Next) const {
  const Subtarget &ST = C.ST;
  SlotIndex End = C.LIS.getInstructionIndex(*C[Next].MI);
  SmallDenseMap<Register, LaneBitmask, 64> LiveParts;
  int Live = Dwords.before(*C[Next].MI), Limit = Dwords.freeLimit();

  auto StepBack = [&](const MachineOperand &MO) {
    Register Reg = MO.getReg();
    if (!isInFile(Reg, OfVectors, ST) || (MO.isUse() && MO.isUndef()))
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
