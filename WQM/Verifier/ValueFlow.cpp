//===- ValueFlow.cpp - Where a value comes from, in finished code ---------===//

#include "ValueFlow.h"
#include "quadrille/Target/Exec.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::verifier;

static constexpr unsigned CellBits = 16;
/// The most steps of logic between a break and the mask that ends its loop.
static constexpr unsigned MaxMaskDepth = 4;

static bool writesOneLane(const MachineInstr &MI, const Subtarget &ST) {
  return ST.is(MI, Op::V_WRITELANE_B32) || ST.is(MI, Op::SI_SPILL_S32_TO_VGPR);
}

static bool readsOneLane(const MachineInstr &MI, const Subtarget &ST) {
  return ST.is(MI, Op::V_READLANE_B32) ||
         ST.is(MI, Op::SI_RESTORE_S32_FROM_VGPR);
}

static bool isMove(const MachineInstr &MI, const Subtarget &ST) {
  return movesMask(MI, ST) || endsStrictRegion(MI, ST) ||
         ST.is(MI, Op::V_MOV_B32_e32) || ST.is(MI, Op::WWM_COPY);
}

/// If \p Flow lies between the two sides of an if, the predecessor by which
/// lanes come that go on to \p Next. Each lane takes exactly one side.
static const MachineBasicBlock *findWayThrough(const MachineBasicBlock &Flow,
                                               const MachineBasicBlock &Next,
                                               const Subtarget &ST) {
  auto First = Flow.getFirstNonDebugInstr();
  if (Flow.succ_size() != 2 || Flow.pred_size() != 2 || First == Flow.end() ||
      ST.identifyMaskOp(*First) != MaskOp::OrSaveExec)
    return nullptr;
  // The first side falls into Flow, and the if branches around it.
  const MachineBasicBlock *If = *Flow.pred_begin(), *Then = *Flow.pred_rbegin();
  if (If->succ_size() == 1)
    std::swap(If, Then);
  if (If->succ_size() != 2 || Then->succ_size() != 1)
    return nullptr;
  auto IsSkip = [&](const MachineInstr &MI) {
    return ST.is(MI, Op::S_CBRANCH_EXECZ);
  };
  auto Skip = find_if(Flow.terminators(), IsSkip);
  if (Skip == Flow.end())
    return nullptr;
  return Skip->getOperand(0).getMBB() == &Next ? Then : If;
}

Cells ValueFlow::cellsOf(MCRegister Reg) const {
  Cells Result;
  for (MCRegUnit Unit : ST.TRI.regunits(Reg))
    Result.push_back({Cell::Space::Physical, int(Unit)});
  return Result;
}

Cells ValueFlow::cellsOf(const MachineOperand &MO) const {
  if (!MO.isReg() || !MO.getReg())
    return {};
  Register Reg = MO.getReg();
  if (Reg.isPhysical())
    return cellsOf(Reg.asMCReg());

  unsigned Part = MO.getSubReg();
  unsigned First = Part ? ST.TRI.getSubRegIdxOffset(Part) : 0;
  unsigned Size = Part ? ST.TRI.getSubRegIdxSize(Part)
                       : ST.TRI.getRegSizeInBits(Reg, ST.MRI).getFixedValue();
  Cells Result;
  for (unsigned Bit = First; Bit < First + Size; Bit += CellBits)
    Result.push_back(
        {Cell::Space::Virtual, int(Reg.virtRegIndex()), Bit / CellBits});
  return Result;
}

/// The part of a spill slot that \p MI moves its first operand to or from.
Cells ValueFlow::stackCellsOf(const MachineInstr &MI) const {
  if (!MI.hasOneMemOperand())
    return {};
  const MachineMemOperand &MMO = *MI.memoperands().front();
  const auto *Slot =
      dyn_cast_if_present<FixedStackPseudoSourceValue>(MMO.getPseudoValue());
  if (!Slot ||
      !MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(Slot->getFrameIndex()))
    return {};
  Cells Result = cellsOf(MI.getOperand(0));
  for (auto [I, Part] : enumerate(Result))
    Part = {Cell::Space::Stack, Slot->getFrameIndex(),
            unsigned(MMO.getOffset() * 8 / CellBits + I)};
  return Result;
}

void ValueFlow::record(const MachineInstr &MI, unsigned Position) {
  // A KILL renames a register and leaves its bits alone.
  if (MI.isKill())
    return;
  auto Add = [&](const Cells &Written, const MachineInstr *Writer) {
    for (Cell Where : Written)
      Accesses[Where].push_back({Position, Writer});
  };
  for (const MachineOperand &MO : MI.explicit_uses())
    if (ST.isVectorRegister(MO) && MO.isKill() && MO.getReg().isPhysical() &&
        !readsOneLane(MI, ST))
      Add(cellsOf(MO), nullptr);
  // A move or reload of one part of a tuple names the whole as an implicit
  // result, without writing it.
  bool NamesTuple = isMove(MI, ST) || readsOneLane(MI, ST) ||
                    writesOneLane(MI, ST) || !stackCellsOf(MI).empty();
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.isUndef() && MO.getReg().isVirtual())
      Add(cellsOf(MachineOperand::CreateReg(MO.getReg(), false)), nullptr);
  for (const MachineOperand &MO : MI.all_defs())
    if (!MO.isImplicit() || !NamesTuple)
      Add(cellsOf(MO), &MI);
  if (MI.mayStore(MachineInstr::IgnoreBundle))
    Add(stackCellsOf(MI), &MI);
}

ValueFlow::ValueFlow(const MachineFunction &MF, const Subtarget &ST)
    : ST(ST), Extents(MF.getNumBlockIDs()) {
  unsigned Position = 0;
  for (const MachineBasicBlock &MBB : MF) {
    unsigned First = Position;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isDebugInstr() || MI.isBundle())
        continue;
      Positions[&MI] = Position;
      record(MI, Position++);
    }
    Extents[MBB.getNumber()] = {First, Position};
  }
}

ValueID ValueFlow::find(const MachineBasicBlock &MBB, unsigned Before,
                        Cell Where) {
  Definition Found{Where, &MBB, nullptr};
  if (auto Known = Accesses.find(Where.inLane(Cell::AllLanes));
      Known != Accesses.end()) {
    auto Next = partition_point(
        Known->second, [&](const Access &A) { return A.Position < Before; });
    if (Next != Known->second.begin() &&
        Next[-1].Position >= Extents[MBB.getNumber()].first) {
      Found.Writer = Next[-1].Writer;
      if (!Found.Writer)
        Found.Block = nullptr;
    }
  }
  const void *Place = Found.Writer;
  auto [Entry, IsNew] =
      IDs.try_emplace({Where, Place ? Place : Found.Block}, size());
  if (IsNew)
    Values.push_back(Found);
  return Entry->second;
}

ValueID ValueFlow::before(const MachineInstr &Reader, Cell Where) {
  return find(*Reader.getParent(), Positions.at(&Reader), Where);
}

std::optional<Cell> ValueFlow::findMovedCell(const MachineInstr &MI,
                                             Cell To) const {
  auto Match = [&](const Cells &Results, const Cells &Sources,
                   int Lane) -> std::optional<Cell> {
    size_t I = llvm::find(Results, To.inLane(Cell::AllLanes)) - Results.begin();
    if (I == Results.size() || I >= Sources.size())
      return std::nullopt;
    return Sources[I].inLane(Lane);
  };
  if (MI.getNumOperands() < 2)
    return std::nullopt;
  Cells First = cellsOf(MI.getOperand(0));
  const MachineOperand &Source = MI.getOperand(1);

  if (Cells Slot = stackCellsOf(MI); !Slot.empty())
    return MI.mayStore(MachineInstr::IgnoreBundle)
               ? Match(Slot, First, To.Lane)
               : Match(First, Slot, To.Lane);
  if (isMove(MI, ST))
    return Match(First, cellsOf(Source), To.Lane);
  if (readsOneLane(MI, ST) && MI.getOperand(2).isImm())
    return Match(First, cellsOf(Source), MI.getOperand(2).getImm());
  if (writesOneLane(MI, ST) && MI.getOperand(2).isImm())
    return MI.getOperand(2).getImm() == To.Lane
               ? Match(First, cellsOf(Source), Cell::AllLanes)
               : Match(First, cellsOf(MI.getOperand(3)), To.Lane);
  return std::nullopt;
}

/// Whether \p Mask has all the lanes that are on, if its block was entered from
/// \p From.
bool ValueFlow::hasAllLanes(ValueID Mask, const MachineBasicBlock &From,
                            unsigned Depth) {
  Definition V = Values[Mask];
  const MachineInstr *Writer = V.Writer;
  if (!Writer) {
    const MachineInstr *Move = Values[atEnd(From, V.Where)].Writer;
    return V.Block && Move && ST.identifyMaskOp(*Move) == MaskOp::Move &&
           Move->getOperand(1).isImm() && Move->getOperand(1).getImm() == -1;
  }
  if (Depth == MaxMaskDepth)
    return false;
  auto IsFull = [&](const MachineOperand &MO) {
    return MO.isReg() &&
           (ST.isExec(MO.getReg()) ||
            hasAllLanes(before(*Writer, cellsOf(MO).front()), From, Depth + 1));
  };
  MaskOp Kind = ST.identifyMaskOp(*Writer);
  return Kind == MaskOp::Or
             ? any_of(Writer->explicit_uses(), IsFull)
             : Kind == MaskOp::And && all_of(Writer->explicit_uses(), IsFull);
}

/// If \p Latch ends a divergent loop, adds what \p Where holds on each way into
/// it on which a lane may go on to \p Header. A break also leads through it.
bool ValueFlow::addWaysAround(const MachineBasicBlock &Latch,
                              const MachineBasicBlock &Header, Cell Where,
                              SmallVectorImpl<ValueID> &Sources) {
  auto Branch = find_if(Latch, [&](const MachineInstr &MI) {
    return ST.is(MI, Op::S_CBRANCH_EXECNZ) &&
           MI.getOperand(0).getMBB() == &Header;
  });
  if (Branch == Latch.end() || Branch == Latch.begin())
    return false;
  const MachineInstr &Leave = *prev_nodbg(Branch, Latch.begin());
  if ((!updatesExec(Leave, MaskOp::AndNot, ST) &&
       !updatesExec(Leave, MaskOp::AndNotTerm, ST)) ||
      !Leave.getOperand(2).isReg())
    return false;
  ValueID Leavers = before(Leave, cellsOf(Leave.getOperand(2)).front());
  for (const MachineBasicBlock *From : Latch.predecessors())
    if (!hasAllLanes(Leavers, *From))
      Sources.push_back(atEnd(*From, Where));
  return true;
}

std::optional<SmallVector<ValueID, 2>> ValueFlow::sourcesOf(ValueID ID) {
  auto [Where, Block, Writer] = Values[ID];
  SmallVector<ValueID, 2> Sources;
  if (!Block || (Writer && Writer->isImplicitDef()))
    return Sources;
  if (!Writer) {
    for (const MachineBasicBlock *From : Block->predecessors()) {
      ValueID Source = atEnd(*From, Where);
      bool PassesThrough = !Values[Source].Writer && Values[Source].Block;
      if (PassesThrough && addWaysAround(*From, *Block, Where, Sources))
        continue;
      if (const MachineBasicBlock *Way = findWayThrough(*From, *Block, ST);
          Way && Where.In == Cell::Space::Virtual && PassesThrough &&
          ST.bankOf(Register::index2VirtReg(Where.Number)) == Bank::VGPR)
        Source = atEnd(*Way, Where);
      Sources.push_back(Source);
    }
    return Sources;
  }
  std::optional<Cell> From = findMovedCell(*Writer, Where);
  if (!From)
    return std::nullopt;
  if (!isMove(*Writer, ST) || !Writer->getOperand(1).isUndef())
    Sources.push_back(before(*Writer, *From));
  return Sources;
}
