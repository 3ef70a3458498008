//===- Needs.cpp - The mode that each instruction must run in -------------===//
//
// Two things grow until neither changes. One is the set of instructions whose
// results helper lanes need. The other is the zone: every point from which such
// an instruction can be reached. Helpers have to be kept within the zone, so
// the branches there need their conditions in WQM, which feeds the first set.
//
//===----------------------------------------------------------------------===//

#include "Needs.h"
#include "Pressure.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// The most instructions that a side question may look at. Past it, the answer
/// is the one that keeps more code in WQM.
static constexpr unsigned SearchBudget = 32;

/// The export targets for the two colours of dual-source blending.
static constexpr int64_t DualSourceTargets[] = {21, 22};
static constexpr unsigned InactiveValueOperand = 4;

namespace {

class Propagator {
public:
  Propagator(const Code &C, WQMPolicy Policy)
      : C(C), ST(C.ST), Policy(Policy), IsDemanded(C.size()),
        ZoneEnd(C.MF.getNumBlockIDs()) {
    Result.Instrs.resize(C.size());
    Result.Blocks.resize(C.MF.getNumBlockIDs());
    transform(C.blocks(), ZoneEnd.begin(), std::mem_fn(&Block::Begin));
  }

  Needs run();

private:
  using Cause = const MachineInstr *;
  using Demands = SmallVector<std::pair<Index, Cause>>;

  void seed(Index I);
  void demandInput(const MachineOperand &Use, Cause Why);
  void demandInputs(const Demands &Readers);
  void demand(Index I, Cause Why);
  void pin(Index I, Cause Why);
  void enterInWQM(unsigned BlockNumber, Cause Why);
  void leaveInWQM(unsigned BlockNumber, Cause Why);
  void extendZone(unsigned BlockNumber, Index End, Cause Why);
  void joinZone(Index I, Cause Why);
  void drain();
  bool settleDeferred();
  void propagateStrict(Strict Region, ArrayRef<Index> Readers);
  void finish(Index I);

  bool isInZone(Index I) const { return I < ZoneEnd[C[I].BlockNumber]; }
  bool isReadAsAWhole(Index I) const;
  bool dependsOnAtomic(Index I) const;
  Cause findWQMMask(Index Restore) const;
  bool startsHarmlessElse(Index Restore) const;

  const Code &C;
  const Subtarget &ST;
  WQMPolicy Policy;
  Needs Result;

  /// Helper lanes need the results of these.
  BitVector IsDemanded;
  /// By block: the zone is always the start of a block, up to here.
  std::vector<Index> ZoneEnd;
  Code::Visited Seen;
  Demands DataWork;
  /// The numbers of blocks that end in WQM.
  SmallVector<std::pair<unsigned, Cause>> BlockWork;

  Demands Derivatives;
  SmallVector<Index> Soft, ReadsStrictWQM, ReadsStrictWWM, Restores;
  /// In the zone, and waiting for the other needs to be known.
  Demands LaneReads, LDSWrites;
  bool DemandsLDS = false;
};

} // namespace

/// Whether \p MI can turn lanes on from a mask that was saved earlier.
static bool restoresLanes(const MachineInstr &MI, const Subtarget &ST) {
  return MI.isCopy() ||
         is_contained({MaskOp::Move, MaskOp::MoveTerm, MaskOp::Or,
                       MaskOp::OrTerm, MaskOp::OrSaveExec},
                      ST.identifyMaskOp(MI));
}

static bool mayReadLDS(const MachineInstr &MI, const Subtarget &ST) {
  return MI.mayLoad() &&
         is_contained({Family::DataShare, Family::Flat}, ST.family(MI));
}

void Propagator::seed(Index I) {
  const MachineInstr &MI = *C[I].MI;
  switch (C[I].Opcode) {
  case Op::WQM:
    Result.HasHardNeed = true;
    return demand(I, &MI);
  case Op::SOFT_WQM:
  case Op::V_SET_INACTIVE_B32:
    return Soft.push_back(I);
  case Op::STRICT_WQM:
    return ReadsStrictWQM.push_back(I);
  case Op::STRICT_WWM:
    return ReadsStrictWWM.push_back(I);
  case Op::DS_DIRECT_LOAD:
  case Op::DS_PARAM_LOAD:
  case Op::LDS_DIRECT_LOAD:
  case Op::LDS_PARAM_LOAD:
    Result.Instrs[I].Region = Strict::WQM;
    return;
  case Op::SI_RETURN_TO_EPILOG:
    if (C.MF.getFunction().hasFnAttribute("amdgpu-ps-wqm-outputs"))
      for (const MachineOperand &Output : MI.all_uses())
        if (ST.isVectorRegister(Output)) {
          Result.HasHardNeed = true;
          demandInput(Output, &MI);
        }
    return;
  default:
    break;
  }

  if (C[I].HasDerivative) {
    Result.HasHardNeed = true;
    Derivatives.emplace_back(I, &MI);
  } else if (C[I].Kind == Role::VisibleWrite &&
             ST.family(MI) == Family::Export && ST.has(Feature::GFX11Insts) &&
             is_contained(DualSourceTargets, MI.getOperand(0).getImm())) {
    ReadsStrictWQM.push_back(I);
  } else if (C[I].Kind == Role::Control && C[I].WritesExec &&
             restoresLanes(MI, ST)) {
    Restores.push_back(I);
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
    DemandsLDS |= mayReadLDS(*ReaderAt(Step), ST);
    for (const MachineOperand &Use : ReaderAt(Step)->operands())
      demandInput(Use, Readers[Step].second);
  }
}

void Propagator::demand(Index I, Cause Why) {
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
  if (Cause &Known = Result.Blocks[BlockNumber].Cause; !Known)
    Known = Why;
  for (Index &I = ZoneEnd[BlockNumber]; I < End; ++I)
    joinZone(I, Why);
}

void Propagator::joinZone(Index I, Cause Why) {
  const Instr &In = C[I];
  switch (In.Kind) {
  case Role::Control:
  case Role::Trusting:
    return demand(I, Why);
  case Role::Vector:
    if (!IsDemanded[I] && isReadAsAWhole(I))
      demand(I, Why);
    return;
  case Role::CrossLane:
    return LaneReads.push_back({I, Why});
  case Role::LDSWrite:
    return LDSWrites.push_back({I, Why});
  case Role::Call:
    // Elsewhere EXEC could be zero, or a reload could follow in exact mode.
    if (!In.AtTopLevel ||
        C.MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
      demand(I, Why);
    return;
  case Role::Demote:
    // In an exact window, the end of the window would bring dead quads back.
    if (!In.AtTopLevel || Result.MayMoveValues)
      pin(I, Why);
    return;
  case Role::ScalarEffect:
    if (!In.AtTopLevel)
      pin(I, Why);
    return;
  default:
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

/// Whether \p I makes a lane mask that some reader takes as one number, as a
/// uniform branch does. Garbage in a helper's bit would then change the result
/// for every lane.
bool Propagator::isReadAsAWhole(Index I) const {
  SmallVector<Index, 4> Masks = {I};
  for (unsigned Looked = 0; !Masks.empty();) {
    const Instr &Mask = C[Masks.pop_back_val()];
    for (const MachineOperand &Def : operandsWithEffects(*Mask.MI, ST)) {
      if (!Def.isReg() || !Def.isDef())
        continue;
      Register Reg = Def.getReg();
      if (Reg == ST.reg(PhysReg::SCC)
              ? !Mask.SCCLiveAfter
              : Def.isDead() || ST.isVectorRegister(Def))
        continue;
      if (Reg.isPhysical())
        return true;
      for (const MachineInstr &Reader : ST.MRI.use_nodbg_instructions(Reg)) {
        Index R = C.indexOf(Reader);
        bool IsMaskLogic =
            Reader.isCopy() ||
            is_contained({MaskOp::And, MaskOp::AndNot, MaskOp::Or,
                          MaskOp::OrNot, MaskOp::Xor, MaskOp::Not},
                         ST.identifyMaskOp(Reader));
        if (++Looked > SearchBudget ||
            (!IsMaskLogic && !dependsOnExec(C[R].Kind)))
          return true;
        if (IsMaskLogic && C[R].Kind != Role::Control)
          Masks.push_back(R);
      }
    }
  }
  return false;
}

bool Propagator::dependsOnAtomic(Index I) const {
  Code::Visited Searched;
  SmallVector<Index> Inputs = {I};
  for (unsigned Next = 0; Next < std::min<size_t>(Inputs.size(), SearchBudget);
       ++Next) {
    const Instr &Input = C[Inputs[Next]];
    if (Input.Kind == Role::VisibleWrite)
      return true;
    for (const MachineOperand &Use : Input.MI->operands())
      if (ST.isVectorRegister(Use))
        C.findDefs(Use, Code::Joins::Cross, Searched, Inputs);
  }
  return false;
}

/// If \p Restore turns lanes on from a mask that was saved in the zone, why the
/// zone is there.
Propagator::Cause Propagator::findWQMMask(Index Restore) const {
  Code::Visited Searched;
  SmallVector<Index, 4> Defs;
  for (const MachineOperand &Use : C[Restore].MI->explicit_uses())
    C.findDefs(Use, Code::Joins::Cross, Searched, Defs);
  while (!Defs.empty()) {
    Index Def = Defs.pop_back_val();
    const MachineInstr &MI = *C[Def].MI;
    bool IsMove = MI.isCopy() || is_contained({MaskOp::Move, MaskOp::MoveTerm},
                                              ST.identifyMaskOp(MI));
    if (IsMove && !MI.readsRegister(ST.exec(), &ST.TRI))
      C.findDefs(MI.getOperand(1), Code::Joins::Cross, Searched, Defs);
    else if (isInZone(Def) && !MI.isImplicitDef())
      return Result.Blocks[C[Def].BlockNumber].Cause;
  }
  return nullptr;
}

/// Whether \p Restore leads into an else of one block that helpers may run.
bool Propagator::startsHarmlessElse(Index Restore) const {
  const MachineBasicBlock &Flow = C.parent(Restore);
  auto IsHarmless = [&](const MachineBasicBlock *Else) {
    return Else->succ_size() == 1 && Flow.isSuccessor(*Else->succ_begin()) &&
           all_of(seq(C[*Else].Begin, C[*Else].FirstTerminator),
                  [&](Index I) { return C[I].Kind <= Role::CrossLane; });
  };
  return ST.identifyMaskOp(*C[Restore].MI) == MaskOp::OrSaveExec &&
         any_of(Flow.successors(), IsHarmless);
}

/// Makes the decisions that depend on the other needs. Returns whether there
/// is more to propagate.
bool Propagator::settleDeferred() {
  for (auto [I, Why] : std::exchange(LaneReads, {})) {
    // Helper lanes have no valid result of an atomic to offer.
    if (!IsDemanded[I] && dependsOnAtomic(I))
      Result.Instrs[I].Base = Mode::Exact;
    demand(I, Why);
  }
  if (DemandsLDS)
    for (auto [I, Why] : std::exchange(LDSWrites, {}))
      demand(I, Why);
  // Such a mask brings helpers back, so the switch to exact has to follow it.
  for (Index I : Restores)
    if (Cause Why = IsDemanded[I] ? nullptr : findWQMMask(I)) {
      demand(I, Why);
      // With no switch between them, the two writes of an else fuse into one.
      if (Policy == WQMPolicy::Switches && startsHarmlessElse(I))
        BlockWork.emplace_back(C[I].BlockNumber, Why);
    }
  return !DataWork.empty();
}

void Propagator::propagateStrict(Strict Region, ArrayRef<Index> Readers) {
  Code::Visited Searched;
  SmallVector<Index> Work;
  auto AddInputs = [&](Index I) {
    const MachineInstr &MI = *C[I].MI;
    // The active input of set.inactive is what the ordinary lanes computed.
    ArrayRef<MachineOperand> Inputs(MI.operands_begin(), MI.getNumOperands());
    if (ST.is(MI, Op::V_SET_INACTIVE_B32))
      Inputs = Inputs.slice(InactiveValueOperand, 1);
    // Past a join, the extra lanes belong to the other path.
    for (const MachineOperand &Use : Inputs)
      C.findDefs(Use, Code::Joins::Stop, Searched, Work);
  };
  for (Index I : Readers)
    AddInputs(I);

  while (!Work.empty()) {
    Index I = Work.pop_back_val();
    const MachineInstr &MI = *C[I].MI;
    Strict &Current = Result.Instrs[I].Region;
    if (Current >= Region || C[I].Kind == Role::VisibleWrite ||
        C[I].Kind == Role::Control)
      continue;
    if (Region == Strict::WQM && ST.is(MI, Op::V_SET_INACTIVE_B32)) {
      Current = Strict::WWM;
      ReadsStrictWWM.push_back(I);
      continue;
    }
    if (dependsOnExec(C[I].Kind))
      Current = Region;
    AddInputs(I);
  }
}

void Propagator::finish(Index I) {
  InstrNeeds &Need = Result.Instrs[I];
  const Instr &In = C[I];
  if (In.Kind == Role::Call && Need.Base == Mode::WQM)
    Result.CallsWithHelpers.push_back(In.MI);

  bool IsStrict = Need.Region != Strict::Any;
  // The allocator gives every register that is written in a strict region a
  // place of its own.
  if (!IsStrict && (In.Kind != Role::Scalar || In.Opcode == Op::IMPLICIT_DEF))
    Need.Region = Strict::No;

  if (Need.Base != Mode::Any || IsStrict || In.Opcode == Op::S_ENDPGM)
    return;
  bool IsDoneWithHelpers = !isInZone(I) && In.Kind >= Role::Trusting;
  if (IsDoneWithHelpers || is_contained({Role::LDSWrite, Role::VisibleWrite,
                                         Role::Call, Role::Return},
                                        In.Kind))
    Need.Base = Mode::Exact;
}

Needs Propagator::run() {
  for (Index I : seq(C.size()))
    seed(I);
  if (Result.HasHardNeed) {
    Result.MayMoveValues = allocatorMayMoveValues(C);
    demandInputs(Derivatives);
    for (Index I : Soft)
      demand(I, C[I].MI);
    if (Result.MayMoveValues)
      for (auto [I, Why] : Derivatives)
        demand(I, Why);
    do
      drain();
    while (settleDeferred());
  }

  propagateStrict(Strict::WQM, ReadsStrictWQM);
  propagateStrict(Strict::WWM, ReadsStrictWWM);
  for (Index I : seq(C.size()))
    finish(I);
  return std::move(Result);
}

Needs wqm::propagateNeeds(const Code &C, WQMPolicy Policy) {
  return Propagator(C, Policy).run();
}
