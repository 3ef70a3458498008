//===- Needs.cpp - The mode that each instruction must run in -------------===//
//
// Two things grow until neither changes. One is the set of instructions whose
// results helper lanes need. The other is the zone: every point from which such
// an instruction or a derivative can be reached. Helpers have to be kept within
// the zone, so the branches there need their conditions in WQM, which feeds the
// first set.
//
//===----------------------------------------------------------------------===//

#include "Needs.h"
#include "Calls/Callee.h"
#include "Garbage.h"
#include "LaneMasks.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

class Propagator {
public:
  Propagator(const Code &C, WQMPolicy Policy)
      : C(C), ST(C.ST), Policy(Policy), IsDemanded(C.size()) {
    Result.Instrs.resize(C.size());
    Result.Blocks.resize(C.MF.getNumBlockIDs());
    for (auto [Need, B] : zip(Result.Blocks, C.blocks()))
      Need.ZoneEnd = B.Begin;
  }

  Needs run();

private:
  using Cause = const MachineInstr *;
  using Demands = SmallVector<std::pair<Index, Cause>>;

  void seed(Index I);
  void keepHelpersFromGarbage();
  void demandInput(const MachineOperand &Use, Cause Why);
  void demandInputs(const Demands &Readers);
  void demand(Index I, Cause Why);
  void demandExecution(Index I, Cause Why);
  void pin(Index I, Cause Why);
  void enterInWQM(unsigned BlockNumber, Cause Why);
  void leaveInWQM(unsigned BlockNumber, Cause Why);
  void extendZone(unsigned BlockNumber, Index End, Cause Why);
  void joinZone(Index I, Cause Why);
  void drain();
  bool settleDeferred();
  void finish(Index I);

  bool isInZone(Index I) const {
    return I < Result.Blocks[C[I].BlockNumber].ZoneEnd;
  }
  bool isHarmedByGarbage(Index I) const;

  const Code &C;
  const Subtarget &ST;
  WQMPolicy Policy;
  Needs Result;

  /// Helper lanes run these, on inputs that they have computed.
  BitVector IsDemanded;
  // These three are there if anything needs helpers.
  BitVector IsReadAsAWhole;
  std::optional<StackLayout> Stack;
  std::vector<GarbageRead> Reads;
  Code::Visited Seen;
  Demands DataWork;
  /// The numbers of blocks that end in WQM.
  SmallVector<std::pair<unsigned, Cause>> BlockWork;

  Demands Derivatives, Requests;
  SmallVector<const MachineOperand *> Outputs;
  SmallVector<Index> Soft, Restores;
  /// Atomics, and calls that helpers must not make.
  SmallVector<Index> Skipped;
  // In the zone, and data flow if helpers need a load from that memory.
  Demands LDSWrites;
  StackWatch StackWrites;
  bool DemandsLDS = false;
};

} // namespace

static bool mayReadLDS(const MachineInstr &MI, const Subtarget &ST) {
  return MI.isCall() ||
         (MI.mayLoad() && is_contained({Family::DataShare, Family::Flat,
                                        Family::TraversalStack},
                                       ST.family(MI)));
}

void Propagator::seed(Index I) {
  const MachineInstr &MI = *C[I].MI;
  const Function &F = C.MF.getFunction();
  switch (C[I].Opcode) {
  case Op::WQM:
    Result.HasHardNeed = true;
    return Requests.push_back({I, &MI});
  case Op::SOFT_WQM:
  case Op::V_SET_INACTIVE_B32:
    return Soft.push_back(I);
  case Op::SI_RETURN_TO_EPILOG:
    if (F.hasFnAttribute("amdgpu-ps-wqm-outputs"))
      for (const MachineOperand &Output : MI.all_uses())
        if (ST.isVectorRegister(Output)) {
          Result.HasHardNeed = true;
          Outputs.push_back(&Output);
        }
    return;
  default:
    break;
  }

  if (C[I].HasDerivative) {
    Result.HasHardNeed = true;
    Derivatives.emplace_back(I, &MI);
  } else if (C[I].Kind == Role::Call) {
    if (!isSafeForHelpers(MI)) {
      Skipped.push_back(I);
      if (MI.isCall() && F.hasFnAttribute(SkipsUnsafeCallsAttr))
        Result.Instrs[I].Base = Mode::Exact;
    }
    if (needsWQMFromCaller(MI)) {
      Result.HasHardNeed = true;
      Requests.push_back({I, &MI});
    }
  } else if (C[I].Kind == Role::VisibleWrite && MI.mayLoad()) {
    Skipped.push_back(I);
  } else if (restoresLanes(C, I)) {
    Restores.push_back(I);
  }
}

bool Propagator::isHarmedByGarbage(Index I) const {
  return C[I].Kind == Role::Unchecked || C[I].Kind == Role::CrossLane ||
         (C[I].Kind == Role::Vector && IsReadAsAWhole[I]) ||
         (C[I].Kind == Role::Read && Reads[I].IsInScalar);
}

/// Whether \p I picks the lanes that leave a loop or take an else. EXEC is set
/// from that mask, or from its sum with the lanes that have left before.
static bool picksLanes(const Code &C, Index I, unsigned Steps = 2) {
  const MachineInstr &MI = *C[I].MI;
  if (!Steps || !isMaskLogic(MI, C.ST) ||
      !MI.getOperand(0).getReg().isVirtual())
    return false;
  return any_of(C.ST.MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                [&](const MachineInstr &Reader) {
                  Index R = C.indexOf(Reader);
                  return (C[R].Kind == Role::Control && C[R].WritesExec) ||
                         picksLanes(C, R, Steps - 1);
                });
}

/// Helpers get no result from an atomic, or from a call that they must not
/// make. What such a result would lead astray is exact, unless helpers need it.
/// Even then a load would fault, and a lane read would spoil the live lanes'
/// value.
void Propagator::keepHelpersFromGarbage() {
  Reads = findReadsOfGarbage(C, *Stack, Skipped);
  for (Index I : seq(C.size())) {
    if (Reads[I].Level == Garbage::No)
      continue;
    // The window of a scalar load is skipped if it has no lane.
    bool IsStrayScalarLoad = C[I].Kind <= Role::ScalarEffect &&
                             C[I].MI->mayLoad() && !C.hasLiveLane(I);
    // In LDS, a helper could overwrite what a live lane has stored.
    bool DoesHarm = C[I].Kind == Role::LDSWrite ||
                    (C[I].Kind != Role::CrossLane && isHarmedByGarbage(I));
    bool MustBeExact = readsOneLane(C[I].Opcode) || IsStrayScalarLoad ||
                       (Reads[I].Level == Garbage::Yes && DoesHarm);
    // A waterfall loop has to find a match for every lane, and any loop has to
    // let its helpers go.
    if (MustBeExact && !choosesWaterfallLanes(C, I) && !picksLanes(C, I))
      Result.Instrs[I].Base = Mode::Exact;
  }
}

void Propagator::demandInput(const MachineOperand &Use, Cause Why) {
  if (!Use.isReg() || !Use.readsReg() || ST.isExec(Use.getReg()))
    return;
  if (std::optional<Index> Def = C.findOnlyDef(Use.getReg()))
    return demand(*Def, Why);
  SmallVector<Index, 4> Defs;
  C.findDefs(Use, Code::Joins::Cross, Seen, Defs);
  for (Index Def : Defs)
    demand(Def, Why);
}

void Propagator::demandInputs(const Demands &Readers) {
  auto ReaderAt = [&](size_t Step) { return C[Readers[Step].first].MI; };
  for (size_t Step : seq(Readers.size())) {
    prefetchAhead(Step, Readers.size(), ReaderAt);
    for (const MachineOperand &Use : ReaderAt(Step)->operands())
      demandInput(Use, Readers[Step].second);
  }
}

/// Helpers need the result of \p I, and so whatever it loads.
void Propagator::demand(Index I, Cause Why) {
  demandExecution(I, Why);
  if (IsDemanded[I] && dependsOnExec(C[I].Kind) &&
      (C[I].Kind == Role::Call || C[I].MI->mayLoad())) {
    DemandsLDS |= mayReadLDS(*C[I].MI, ST);
    StackWrites.notify(Stack->findRead(*C[I].MI));
  }
}

void Propagator::demandExecution(Index I, Cause Why) {
  if (IsDemanded[I] || C[I].Kind == Role::VisibleWrite ||
      C[I].Kind == Role::Return || Result.Instrs[I].Base == Mode::Exact)
    return;
  IsDemanded.set(I);
  DataWork.emplace_back(I, Why);
}

/// Makes \p I run in WQM, whatever its inputs are.
void Propagator::pin(Index I, Cause Why) {
  InstrNeeds &Need = Result.Instrs[I];
  if (Need.Base != Mode::Any)
    return;
  Need.Base = Mode::WQM;
  Need.Cause = Why;
  if (C.isTerminator(I))
    BlockWork.emplace_back(C[I].BlockNumber, Why);
}

void Propagator::enterInWQM(unsigned BlockNumber, Cause Why) {
  BlockNeeds &Need = Result.Blocks[BlockNumber];
  const MachineBasicBlock &MBB = *C.MF.getBlockNumbered(BlockNumber);
  if (Need.In == Mode::WQM || &MBB == &C.MF.front())
    return;
  Need.In = Mode::WQM;
  Need.Cause = Why;
  for (const MachineBasicBlock *From : MBB.predecessors())
    BlockWork.emplace_back(From->getNumber(), Why);
}

void Propagator::leaveInWQM(unsigned BlockNumber, Cause Why) {
  BlockNeeds &Need = Result.Blocks[BlockNumber];
  if (Need.Out == Mode::WQM)
    return;
  Need.Out = Mode::WQM;
  extendZone(BlockNumber, C.blocks()[BlockNumber].End, Why);
  for (const MachineBasicBlock *To :
       C.MF.getBlockNumbered(BlockNumber)->successors())
    enterInWQM(To->getNumber(), Why);
}

void Propagator::extendZone(unsigned BlockNumber, Index End, Cause Why) {
  enterInWQM(BlockNumber, Why);
  BlockNeeds &Need = Result.Blocks[BlockNumber];
  if (!Need.Cause)
    Need.Cause = Why;
  for (; Need.ZoneEnd < End; ++Need.ZoneEnd)
    joinZone(Need.ZoneEnd, Why);
}

void Propagator::joinZone(Index I, Cause Why) {
  switch (C[I].Kind) {
  case Role::Control:
    return demand(I, Why);
  case Role::LDSWrite:
    return LDSWrites.push_back({I, Why});
  case Role::Call:
    if (writesLDS(*C[I].MI))
      LDSWrites.emplace_back(I, Why);
    return StackWrites.watch(I, Stack->findWritten(*C[I].MI));
  case Role::Demote:
    // A lane that it demotes has to keep the result of an earlier atomic, also
    // through a reload.
    if (!Skipped.empty())
      pin(I, Why);
    return;
  case Role::ScalarEffect:
    // Below the top level, a window may have no lane in it.
    if (!C[I].AtTopLevel)
      pin(I, Why);
    return;
  default:
    if (IsDemanded[I] || !isHarmedByGarbage(I))
      return;
    if (Reads[I].Level == Garbage::No)
      return demandExecution(I, Why);
    if (StackParts Written = Stack->findWritten(*C[I].MI); !Written.empty())
      return StackWrites.watch(I, Written);
    // No list of readers is kept for other memory that is a lane's own.
    if (C[I].MI->mayStore())
      demand(I, Why);
    return;
  }
}

void Propagator::drain() {
  while (!DataWork.empty() || !BlockWork.empty()) {
    // Data first, since it names the more telling cause.
    if (DataWork.empty())
      while (!BlockWork.empty()) {
        auto [BlockNumber, Why] = BlockWork.pop_back_val();
        leaveInWQM(BlockNumber, Why);
      }
    Demands Round = std::exchange(DataWork, {});
    demandInputs(Round);
    for (auto [I, Why] : Round)
      if (dependsOnExec(C[I].Kind)) {
        pin(I, Why);
        extendZone(C[I].BlockNumber, I + 1, Why);
      }
  }
}

/// Makes the decisions that depend on the other needs. Returns whether there
/// is more to propagate.
bool Propagator::settleDeferred() {
  if (DemandsLDS)
    for (auto [I, Why] : std::exchange(LDSWrites, {}))
      demand(I, Why);
  for (Index I : StackWrites.takeReady())
    demand(I, Result.Blocks[C[I].BlockNumber].Cause);

  // A mask from the zone brings helpers back, so the switch to exact has to
  // follow its restore.
  for (Index I : Restores) {
    if (IsDemanded[I])
      continue;
    SmallVector<Index, 4> Saves = findSavesOfMask(C, I);
    const Index *Save = find_if(Saves, [&](Index S) { return isInZone(S); });
    if (Save == Saves.end())
      continue;
    Cause Why = Result.Blocks[C[*Save].BlockNumber].Cause;
    demand(I, Why);
    // With no switch between them, the two writes of an else fuse into one.
    if (Policy == WQMPolicy::Switches && startsHarmlessElse(C, I))
      BlockWork.emplace_back(C[I].BlockNumber, Why);
  }
  return !DataWork.empty();
}

void Propagator::finish(Index I) {
  InstrNeeds &Need = Result.Instrs[I];
  const Instr &In = C[I];
  if (In.Kind == Role::Call && Need.Base == Mode::WQM &&
      !isSafeForHelpers(*In.MI))
    Result.ImpossibleCalls.push_back(In.MI);

  if (Need.Region != Strict::Any) {
    if (Need.Base == Mode::Exact)
      Need.Base = Mode::Any;
    return;
  }
  // The allocator gives every register that is written in a strict region a
  // place of its own.
  if (In.Kind != Role::Scalar || In.Opcode == Op::IMPLICIT_DEF ||
      Need.Base == Mode::Exact)
    Need.Region = Strict::No;

  if (Need.Base != Mode::Any || In.Opcode == Op::S_ENDPGM)
    return;
  // Where SCC is live, the last switch may come later than the end of the zone.
  bool MayMeetGarbage =
      Result.HasHardNeed &&
      (isInZone(I) ? Reads[I].Level != Garbage::No : In.SCCLiveBefore);
  bool TakesEitherMode =
      In.Kind == Role::Demote ? isInZone(I) : In.Kind < Role::Unchecked;
  if (!TakesEitherMode || (MayMeetGarbage && isHarmedByGarbage(I)))
    Need.Base = Mode::Exact;
}

Needs Propagator::run() {
  for (Index I : seq(C.size()))
    seed(I);
  if (Result.HasHardNeed) {
    Stack.emplace(C);
    IsReadAsAWhole = findMasksReadAsAWhole(C);
    keepHelpersFromGarbage();
    for (auto [I, Why] : Requests)
      demand(I, Why);
    for (const MachineOperand *Output : Outputs)
      demandInput(*Output, Output->getParent());
    demandInputs(Derivatives);
    for (Index I : Soft)
      demand(I, C[I].MI);
    drain();
    // Up to there, the allocator may move what a derivative reads.
    for (auto [I, Why] : Derivatives)
      extendZone(C[I].BlockNumber, I + 1, Why);
    do
      drain();
    while (settleDeferred());
  }

  propagateStrictNeeds(C, Result);
  for (Index I : seq(C.size()))
    finish(I);
  return std::move(Result);
}

Needs wqm::propagateNeeds(const Code &C, WQMPolicy Policy) {
  return Propagator(C, Policy).run();
}
