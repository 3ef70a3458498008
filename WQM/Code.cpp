//===- Code.cpp - A function as the WQM analysis sees it ------------------===//

#include "Code.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// Up to this many instructions, a scan of the block beats a hash table.
static constexpr unsigned ShortBlock = 32;

Code::Code(MachineFunction &MF, const Subtarget &ST, LiveIntervals &LIS)
    : MF(MF), ST(ST), LIS(LIS), Blocks(MF.getNumBlockIDs()),
      OnlyDefs(ST.MRI.getNumVirtRegs(), NoDef) {
  // About the number of instructions, without a walk to count them.
  SlotIndexes &Slots = *LIS.getSlotIndexes();
  Instrs.reserve(
      Slots.getZeroIndex().getApproxInstrDistance(Slots.getLastIndex()));
  Registers.reserve(Instrs.capacity());

  // The slots lie side by side in memory and the instructions do not. So list
  // the instructions from the slots, and fetch each well before its turn.
  auto Starts = make_range(Slots.MBBIndexBegin(), Slots.MBBIndexEnd());
  for (auto [Start, MBB] : Starts)
    addBlock(*MBB);
  for (auto [Start, MBB] : Starts)
    describeBlock(*MBB);
  markTopLevel();
}

Index Code::indexOf(const MachineInstr &MI) const {
  const Block &B = (*this)[*MI.getParent()];
  if (B.End - B.Begin <= ShortBlock)
    return *find_if(seq(B.Begin, B.End),
                    [&](Index I) { return Instrs[I].MI == &MI; });
  if (auto Found = Indexes.find(&MI); Found != Indexes.end())
    return Found->second;
  Indexes.reserve(Indexes.size() + B.End - B.Begin);
  for (Index I : seq(B.Begin, B.End))
    Indexes[Instrs[I].MI] = I;
  return Indexes.at(&MI);
}

void Code::addVirtualDef(Register Reg, Index I) {
  Index &Def = OnlyDefs[Reg.virtRegIndex()];
  if (Def == NoDef)
    Registers.push_back(Reg);
  Def = Def == NoDef ? I : ManyDefs;
}

void Code::addBlock(MachineBasicBlock &MBB) {
  unsigned Number = MBB.getNumber();
  Block &B = Blocks[Number];
  B.Begin = B.FirstTerminator = size();
  for (auto [At, End] = LIS.getSlotIndexes()->getMBBRange(Number); At != End;
       At = At.getNextIndex())
    if (MachineInstr *MI = LIS.getInstructionFromIndex(At))
      Instrs.push_back({MI, Number});
  B.End = size();
}

void Code::describeBlock(const MachineBasicBlock &MBB) {
  MCRegister SCC = ST.reg(PhysReg::SCC);
  Block &B = Blocks[MBB.getNumber()];
  B.SCCLiveOut = any_of(MBB.successors(), [&](const MachineBasicBlock *Next) {
    return Next->isLiveIn(SCC);
  });

  // SCC is live from each write, or from the top, to the last read of it.
  Index LiveFrom = B.Begin;
  auto ReadSCC = [&](Index End) {
    for (; LiveFrom < End; ++LiveFrom)
      Instrs[LiveFrom].SCCLiveBefore = true;
  };
  for (Index I : seq(B.Begin, B.End)) {
    prefetchAhead(I, size(), [&](Index Next) { return Instrs[Next].MI; });
    Instr &In = Instrs[I];
    const MachineInstr &MI = *In.MI;
    In.Opcode = ST.identify(MI);
    // In the entry block these move to the top, ahead of all that we plan.
    bool IsHoisted = initializesExec(In.Opcode) && MBB.isEntryBlock();
    In.Kind = IsHoisted ? Role::Scalar : classify(MI, ST);
    In.HasDerivative = In.Kind > Role::Vector && ST.hasImplicitDerivative(MI);
    if (!MI.isTerminator())
      B.FirstTerminator = I + 1;

    bool WritesSCC = false;
    for (const MachineOperand &MO : operandsWithEffects(MI, ST)) {
      if (MO.isReg() && MO.isDef() && MO.getReg().isVirtual())
        addVirtualDef(MO.getReg(), I);
      if (!MO.isReg() || !MO.getReg().isPhysical())
        continue;
      if (MO.getReg() == SCC && MO.readsReg())
        ReadSCC(I + 1);
      if (!MO.isDef() || isKillOrDemote(In.Opcode))
        continue;
      WritesSCC |= MO.getReg() == SCC;
      if (ST.isExec(MO.getReg()))
        In.WritesExec = true;
      else
        for (MCRegUnit Unit : ST.TRI.regunits(MO.getReg()))
          PhysicalDefs[Unit].push_back(I);
    }
    if (WritesSCC)
      LiveFrom = I + 1;
  }
  if (B.SCCLiveOut)
    ReadSCC(B.End);
  for (Index I : seq(B.Begin, B.End))
    Instrs[I].SCCLiveAfter =
        I + 1 == B.End ? B.SCCLiveOut : Instrs[I + 1].SCCLiveBefore;
}

void Code::markTopLevel() {
  for (const MachineBasicBlock *MBB = &MF.front();; MBB = *MBB->succ_begin()) {
    const Block &B = (*this)[*MBB];
    for (Index I : seq(B.Begin, B.End)) {
      Instrs[I].AtTopLevel = true;
      if (Instrs[I].Kind == Role::Control && Instrs[I].WritesExec)
        return;
    }
    if (MBB->succ_size() != 1 || (*MBB->succ_begin())->pred_size() != 1)
      return;
  }
}

void Code::findDefs(const MachineOperand &Use, Joins AtJoin, Visited &Seen,
                    SmallVectorImpl<Index> &Defs) const {
  if (!Use.isReg() || !Use.readsReg() || !Use.getReg())
    return;
  Register Reg = Use.getReg();
  if (std::optional<Index> Def = findOnlyDef(Reg);
      Def && AtJoin == Joins::Cross) {
    if (Seen.Values.insert(Instrs[*Def].MI).second)
      Defs.push_back(*Def);
    return;
  }
  if (Reg.isPhysical()) {
    if (!ST.isExec(Reg) && Reg != ST.reg(PhysReg::MODE))
      for (MCRegUnit Unit : ST.TRI.regunits(Reg))
        findPhysicalDefs(Unit, indexOf(*Use.getParent()), AtJoin, Seen, Defs);
    return;
  }

  const LiveInterval &Interval = LIS.getInterval(Reg);
  SlotIndex At = LIS.getInstructionIndex(*Use.getParent());
  bool IsVector = ST.isVectorRegister(Use);
  // Without subranges, a partial write stands for a read of the other parts.
  if (!Interval.hasSubRanges())
    return findVirtualDefs(Interval, At, AtJoin, IsVector, Seen, Defs);
  if (Use.isDef())
    return;
  LaneBitmask Parts = ST.TRI.getSubRegIndexLaneMask(Use.getSubReg());
  for (const LiveInterval::SubRange &Part : Interval.subranges())
    if ((Part.LaneMask & Parts).any())
      findVirtualDefs(Part, At, AtJoin, IsVector, Seen, Defs);
}

void Code::findVirtualDefs(const LiveRange &Range, SlotIndex At, Joins AtJoin,
                           bool IsVector, Visited &Seen,
                           SmallVectorImpl<Index> &Defs) const {
  SmallVector<const VNInfo *, 4> Work = {Range.Query(At).valueIn()};
  while (!Work.empty()) {
    const VNInfo *Value = Work.pop_back_val();
    if (!Value || !Seen.Values.insert(Value).second)
      continue;
    if (!Value->isPHIDef())
      Defs.push_back(indexOf(*LIS.getInstructionFromIndex(Value->def)));
    else if (AtJoin == Joins::Cross || (IsVector && !isDivergentJoin(*Value)))
      for (const MachineBasicBlock *From :
           LIS.getMBBFromIndex(Value->def)->predecessors())
        Work.push_back(Range.getVNInfoBefore(LIS.getMBBEndIdx(From)));
  }
}

void Code::findPhysicalDefs(MCRegUnit Unit, Index At, Joins AtJoin,
                            Visited &Seen, SmallVectorImpl<Index> &Defs) const {
  auto Found = PhysicalDefs.find(Unit);
  if (Found == PhysicalDefs.end())
    return;
  SmallVector<std::pair<const MachineBasicBlock *, Index>, 4> Work = {
      {&parent(At), At}};
  while (!Work.empty()) {
    auto [MBB, Before] = Work.pop_back_val();
    const Index *Next = lower_bound(Found->second, Before);
    if (Next != Found->second.begin() && Next[-1] >= (*this)[*MBB].Begin)
      Defs.push_back(Next[-1]);
    else if ((AtJoin == Joins::Cross || MBB->pred_size() == 1) &&
             Seen.LiveIns.insert({MBB, Unit}).second)
      for (const MachineBasicBlock *From : MBB->predecessors())
        Work.emplace_back(From, (*this)[*From].End);
  }
}

bool Code::splitsLanes(const MachineBasicBlock &MBB) const {
  const Block &B = (*this)[MBB];
  return any_of(seq(B.FirstTerminator, B.End),
                [&](Index I) { return Instrs[I].WritesExec; });
}

bool Code::isDivergent(const MachineCycle &Loop) const {
  return any_of(Loop.getHeader()->predecessors(),
                [&](const MachineBasicBlock *Latch) {
                  return Loop.contains(Latch) && splitsLanes(*Latch);
                });
}

const MachineCycle *Code::findLoop(Index I) const {
  if (!Cycles)
    Cycles.emplace().compute(MF);
  return Cycles->getCycle(&parent(I));
}

bool Code::leavesDivergentLoop(Index Def, Index Reader) const {
  if (Instrs[Def].BlockNumber == Instrs[Reader].BlockNumber ||
      Instrs[Def].AtTopLevel)
    return false;
  for (const MachineCycle *Loop = findLoop(Def);
       Loop && !Loop->contains(&parent(Reader)); Loop = Loop->getParentCycle())
    if (isDivergent(*Loop))
      return true;
  return false;
}

bool Code::isDivergentJoin(const VNInfo &Value) const {
  return Value.isPHIDef() &&
         any_of(
             LIS.getMBBFromIndex(Value.def)->predecessors(),
             [&](const MachineBasicBlock *From) { return splitsLanes(*From); });
}

bool Code::hasLiveLane(Index I) const {
  if (Instrs[I].AtTopLevel)
    return true;
  for (const MachineCycle *Loop = findLoop(I); Loop;
       Loop = Loop->getParentCycle())
    if (isDivergent(*Loop))
      return false;
  if (!PostDominators)
    PostDominators.emplace(MF);
  return PostDominators->dominates(&parent(I), &MF.front());
}
