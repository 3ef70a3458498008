//===- Garbage.cpp - Values that helper lanes do not have -----------------===//

#include "Garbage.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

/// Follows values forward, which live intervals have no index for.
class Tracer {
public:
  explicit Tracer(const Code &C) : C(C), Readers(C.size()) {}

  BitVector run(ArrayRef<Index> Skipped);

private:
  struct Uses {
    SmallVector<const MachineOperand *, 2> Operands;
    SmallVector<const VNInfo *, 1> Joins;
    bool IsGarbage = false;
  };

  void listUses(Register Reg, const LiveRange &Range, LaneBitmask Parts);
  void spoilResults(Index I);
  void spoilResultsOfCall(Index Call);

  const Code &C;
  BitVector Readers;
  DenseSet<const LiveRange *> Listed;
  DenseMap<const VNInfo *, Uses> Values;
  SmallVector<const VNInfo *> Work;
};

} // namespace

void Tracer::listUses(Register Reg, const LiveRange &Range, LaneBitmask Parts) {
  if (!Listed.insert(&Range).second)
    return;
  for (const MachineOperand &Use : C.ST.MRI.use_nodbg_operands(Reg))
    if (!Use.isUndef() &&
        (C.ST.TRI.getSubRegIndexLaneMask(Use.getSubReg()) & Parts).any())
      Values[Range.Query(C.LIS.getInstructionIndex(*Use.getParent())).valueIn()]
          .Operands.push_back(&Use);
  for (const VNInfo *Join : Range.valnos)
    if (!Join->isUnused() && Join->isPHIDef())
      for (const MachineBasicBlock *From :
           C.LIS.getMBBFromIndex(Join->def)->predecessors())
        Values[Range.getVNInfoBefore(C.LIS.getMBBEndIdx(From))].Joins.push_back(
            Join);
}

void Tracer::spoilResults(Index I) {
  SlotIndex At = C.LIS.getInstructionIndex(*C[I].MI);
  for (const MachineOperand &Def : C[I].MI->all_defs()) {
    if (!Def.getReg().isVirtual())
      continue;
    auto Spoil = [&](const LiveRange &Range, LaneBitmask Parts) {
      if (const VNInfo *Value = Range.Query(At).valueDefined()) {
        listUses(Def.getReg(), Range, Parts);
        Work.push_back(Value);
      }
    };
    const LiveInterval &Interval = C.LIS.getInterval(Def.getReg());
    if (!Interval.hasSubRanges())
      Spoil(Interval, LaneBitmask::getAll());
    for (const LiveInterval::SubRange &Part : Interval.subranges())
      Spoil(Part, Part.LaneMask);
  }
}

/// They come in physical registers, which copies take them out of.
void Tracer::spoilResultsOfCall(Index Call) {
  for (Index I = Call + 1, End = C[C.parent(Call)].End;
       I != End && !C[I].MI->isCall(); ++I)
    if (C[I].MI->isCopy() && C[I].MI->getOperand(1).getReg().isPhysical() &&
        C[Call].MI->definesRegister(C[I].MI->getOperand(1).getReg(), &C.ST.TRI))
      spoilResults(I);
}

BitVector Tracer::run(ArrayRef<Index> Skipped) {
  for (Index I : Skipped)
    C[I].MI->isCall() ? spoilResultsOfCall(I) : spoilResults(I);

  while (!Work.empty()) {
    Uses &Value = Values[Work.pop_back_val()];
    if (std::exchange(Value.IsGarbage, true))
      continue;
    append_range(Work, Value.Joins);
    // The table may grow from here on.
    for (const MachineOperand *Use : std::exchange(Value.Operands, {})) {
      const MachineInstr &Reader = *Use->getParent();
      Index I = C.indexOf(Reader);
      bool IsStoredData =
          Reader.mayStore() && !Reader.mayLoad() && Use->getOperandNo() == 0;
      if (Readers[I] || IsStoredData)
        continue;
      Readers.set(I);
      if (!readsOneLane(C[I].Opcode))
        spoilResults(I);
    }
  }
  return std::move(Readers);
}

BitVector wqm::findReadersOfGarbage(const Code &C, ArrayRef<Index> Skipped) {
  return Tracer(C).run(Skipped);
}
