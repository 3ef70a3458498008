//===- Garbage.cpp - Values that helper lanes do not have -----------------===//

#include "Garbage.h"
#include "LaneMasks.h"
#include "Screen.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

/// Follows values forward, which live intervals have no index for.
class Tracer {
public:
  Tracer(const Code &C, const StackLayout &Stack)
      : C(C), Stack(Stack), Reads(C.size()) {}

  std::vector<GarbageRead> run(ArrayRef<Index> Skipped);

private:
  /// A value, in the lanes that came to it by one way.
  struct Way {
    const VNInfo *Value;
    /// An else that those lanes do not take.
    const MachineBasicBlock *Skipped = nullptr;
  };
  struct Uses {
    SmallVector<const MachineOperand *, 2> Operands;
    SmallVector<Way, 1> Joins;
    Garbage Level = Garbage::No, LevelPastElse = Garbage::No;
  };

  void listUses(Register Reg, const LiveRange &Range, LaneBitmask Parts);
  void spoilResults(Index I, Garbage Level);
  void spoilResultsOfCall(Index Call);
  void spoilLoadsFromLDS();
  void spoilReader(const MachineOperand &Use, Garbage Level);
  void spoil(Way To, Garbage Level);

  const Code &C;
  const StackLayout &Stack;
  std::vector<GarbageRead> Reads;
  StackWatch Loads;
  bool IsLDSSpoiled = false;
  DenseSet<const LiveRange *> Listed;
  DenseMap<const VNInfo *, Uses> Values;
  SmallVector<std::pair<Way, Garbage>> Work;
};

} // namespace

/// The else that follows \p Flow, if \p From ends the first side of its if.
static const MachineBasicBlock *findElse(const MachineBasicBlock &From,
                                         const MachineBasicBlock &Flow,
                                         const Subtarget &ST) {
  auto First = Flow.getFirstNonDebugInstr();
  if (From.succ_size() != 1 || Flow.pred_size() != 2 || Flow.succ_size() != 2 ||
      First == Flow.end() || ST.identifyMaskOp(*First) != MaskOp::OrSaveExec)
    return nullptr;
  const MachineBasicBlock *Else = *Flow.succ_begin(),
                          *End = *Flow.succ_rbegin();
  if (Else->pred_size() != 1)
    std::swap(Else, End);
  bool HasIf = any_of(Flow.predecessors(), [](const MachineBasicBlock *If) {
    return If->succ_size() == 2;
  });
  return HasIf && Else->pred_size() == 1 && End->pred_size() > 1 ? Else
                                                                 : nullptr;
}

void Tracer::listUses(Register Reg, const LiveRange &Range, LaneBitmask Parts) {
  if (!Listed.insert(&Range).second)
    return;
  for (const MachineOperand &Use : C.ST.MRI.use_nodbg_operands(Reg))
    if (!Use.isUndef() &&
        (C.ST.TRI.getSubRegIndexLaneMask(Use.getSubReg()) & Parts).any())
      Values[Range.Query(C.LIS.getInstructionIndex(*Use.getParent())).valueIn()]
          .Operands.push_back(&Use);
  // One register may carry a result of the first side of an if, and in the
  // other lanes an input of the else.
  bool IsPerLane = C.ST.bankOf(Reg) == Bank::VGPR;
  for (const VNInfo *Join : Range.valnos) {
    if (Join->isUnused() || !Join->isPHIDef())
      continue;
    const MachineBasicBlock &MBB = *C.LIS.getMBBFromIndex(Join->def);
    for (const MachineBasicBlock *From : MBB.predecessors())
      Values[Range.getVNInfoBefore(C.LIS.getMBBEndIdx(From))].Joins.push_back(
          {Join, IsPerLane ? findElse(*From, MBB, C.ST) : nullptr});
  }
}

void Tracer::spoilResults(Index I, Garbage Level) {
  SlotIndex At = C.LIS.getInstructionIndex(*C[I].MI);
  for (const MachineOperand &Def : C[I].MI->all_defs()) {
    if (!Def.getReg().isVirtual())
      continue;
    auto Spoil = [&](const LiveRange &Range, LaneBitmask Parts) {
      if (const VNInfo *Value = Range.Query(At).valueDefined()) {
        listUses(Def.getReg(), Range, Parts);
        Work.emplace_back(Way{Value}, Level);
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
      spoilResults(I, Garbage::Maybe);
  Loads.notify(Stack.findWritten(*C[Call].MI));
}

void Tracer::spoilLoadsFromLDS() {
  if (std::exchange(IsLDSSpoiled, true))
    return;
  for (Index I : seq(C.size()))
    if (C[I].MI->mayLoad() &&
        is_contained({Family::DataShare, Family::Flat}, C.ST.family(*C[I].MI)))
      spoilResults(I, Garbage::Maybe);
}

void Tracer::spoilReader(const MachineOperand &Use, Garbage Level) {
  const MachineInstr &Reader = *Use.getParent();
  Index I = C.indexOf(Reader);
  Reads[I].IsInScalar |=
      !C.ST.isVectorRegister(Use) && Level != Garbage::Screened;
  // Storing garbage to the stack does no harm, unless it is loaded again.
  bool WritesLDS = C[I].Kind == Role::LDSWrite;
  if (!WritesLDS && Reader.mayStore() && !Reader.mayLoad() &&
      Use.getOperandNo() == 0)
    Level = Garbage::Maybe;
  if (Reads[I].Level >= Level)
    return;
  Reads[I].Level = Level;
  if (WritesLDS)
    spoilLoadsFromLDS();
  if (C[I].Kind != Role::VisibleWrite)
    Loads.notify(Stack.findWritten(Reader));

  if (isScreen(Reader))
    Level = Garbage::Screened;
  else if (Level == Garbage::Screened && Reader.mayLoad())
    Level = Garbage::Yes;
  // Outside a waterfall loop, such a read will be exact.
  if (!readsOneLane(C[I].Opcode) || choosesWaterfallLanes(C, I))
    spoilResults(I, Level);
  else if (!C.hasLiveLane(I))
    spoilResults(I, std::min(Level, Garbage::IfAlone));
}

void Tracer::spoil(Way To, Garbage Level) {
  // Here the helpers that were alone meet live lanes again.
  if (Level == Garbage::IfAlone && C.isDivergentJoin(*To.Value))
    Level = Garbage::Yes;
  Uses &Found = Values[To.Value];
  Garbage &Known = To.Skipped ? Found.LevelPastElse : Found.Level;
  if (Known >= Level)
    return;
  Known = Level;
  auto IsReached = [&](const MachineBasicBlock *MBB) {
    return !To.Skipped || !C.LIS.getDomTree().dominates(To.Skipped, MBB);
  };
  for (Way Join : Found.Joins)
    if (IsReached(C.LIS.getMBBFromIndex(Join.Value->def)))
      Work.emplace_back(Join, Level);
  // A copy, since the table may grow.
  for (const MachineOperand *Use : to_vector(Found.Operands))
    if (IsReached(Use->getParent()->getParent()))
      spoilReader(*Use, Level);
}

std::vector<GarbageRead> Tracer::run(ArrayRef<Index> Skipped) {
  if (Skipped.empty())
    return std::move(Reads);
  for (Index I : seq(C.size()))
    if (C[I].Kind == Role::Unchecked)
      Loads.watch(I, Stack.findRead(*C[I].MI));
  for (Index I : Skipped)
    if (C[I].MI->isCall())
      spoilResultsOfCall(I);
    else
      spoilResults(I, C[I].Kind == Role::Call ? Garbage::Maybe : Garbage::Yes);

  while (true) {
    for (Index Load : Loads.takeReady())
      spoilResults(Load, Garbage::Maybe);
    if (Work.empty())
      return std::move(Reads);
    auto [To, Level] = Work.pop_back_val();
    spoil(To, Level);
  }
}

std::vector<GarbageRead> wqm::findReadsOfGarbage(const Code &C,
                                                 const StackLayout &Stack,
                                                 ArrayRef<Index> Skipped) {
  return Tracer(C, Stack).run(Skipped);
}
