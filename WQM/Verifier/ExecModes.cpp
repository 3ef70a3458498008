//===- ExecModes.cpp - Work out the mode from the writes to EXEC ----------===//

#include "ExecModes.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::verifier;

static bool either(Lanes A, Lanes B, LaneSet Kinds) { return (A | B) & Kinds; }

static LaneSet intersect(Lanes A, Lanes B) {
  if (either(A, B, Empty))
    return Empty;
  if (A == Strict || B == Strict)
    return A == Strict ? B : A;
  if (A == B)
    return A;
  if (either(A, B, Live) && either(A, B, Quads | Chosen))
    return Chosen;
  if (either(A, B, Subset))
    return Subset;
  if (either(A, B, Live | Exact))
    return either(A, B, Data) ? Subset : Exact;
  return either(A, B, Chosen) ? Chosen : Quads;
}

static LaneSet subtract(Lanes A, Lanes B) {
  if (B == Empty || A == Empty)
    return A;
  if (A == Strict)
    return Data;
  return A & LacksHelpers ? Subset : A;
}

static LaneSet unite(Lanes A, Lanes B) {
  if (either(A, B, Strict))
    return Strict;
  if (either(A, B, Data))
    return Data;
  // One side of a branch that lost its helper lanes does not get them back.
  if (either(A, B, Quads))
    return either(A, B, LacksHelpers) ? Quads | Exact : Quads;
  if (either(A, B, LacksHelpers))
    return Exact;
  return either(A, B, Chosen) ? Chosen : Empty;
}

/// Control flow uses XOR to take one mask out of a larger one.
static LaneSet toggle(Lanes A, Lanes B) {
  if (either(A, B, Strict | Data))
    return Data;
  if (either(A, B, Quads))
    return Quads;
  return unite(A, B);
}

static LaneSet combine(LaneSet A, LaneSet B,
                       LaneSet (*Operation)(Lanes, Lanes)) {
  LaneSet Result = 0;
  for (unsigned I = 1; I <= A; I <<= 1)
    for (unsigned J = 1; J <= B; J <<= 1)
      if ((A & I) && (B & J))
        Result |= Operation(Lanes(I), Lanes(J));
  return Result;
}

static LaneSet replaceKinds(LaneSet Kinds, LaneSet Old, Lanes New) {
  return Kinds & Old ? (Kinds & ~Old) | New : Kinds;
}

bool ExecModes::setsFirstExec(const MachineInstr &MI) const {
  MaskOp Kind = ST.identifyMaskOp(MI);
  return Kind == MaskOp::BitField ||
         ((Kind == MaskOp::Move || Kind == MaskOp::MoveIf) &&
          MI.getOperand(1).isImm());
}

LaneSet ExecModes::read(ValueID Input) {
  for (ValueID New : seq<ValueID>(Kinds.size(), Flow.size()))
    Work.push_back(New);
  Kinds.resize(Flow.size());
  Readers.resize(Flow.size());
  WasEvaluated.resize(Flow.size());
  if (!WasEvaluated[Current])
    Readers[Input].push_back(Current);
  return Kinds[Input];
}

LaneSet ExecModes::read(const MachineOperand &MO, const Definition &Result) {
  if (MO.isImm()) {
    auto Bits = uint32_t(MO.getImm());
    return Bits == 0 ? Empty : Bits == UINT32_MAX ? Strict : Data;
  }
  Cells Parts = Flow.cellsOf(MO);
  if (Parts.empty() || MO.isUndef())
    return Data;
  // The first cell stands for the whole mask.
  return read(Flow.before(*Result.Writer, Parts.front()));
}

bool verifier::endsWaveIfEmpty(const MachineInstr &MI, const Subtarget &ST) {
  if (!ST.is(MI, Op::S_CBRANCH_SCC0))
    return ST.is(MI, Op::SI_EARLY_TERMINATE_SCC0);
  // In the end that is a branch to a block which turns all lanes off.
  const MachineBasicBlock &Exit = *MI.getOperand(0).getMBB();
  return Exit.succ_empty() && any_of(Exit, [&](const MachineInstr &Step) {
           return ST.identifyMaskOp(Step) == MaskOp::Move &&
                  ST.isExec(Step.getOperand(0).getReg()) &&
                  Step.getOperand(1).isImm() && !Step.getOperand(1).getImm();
         });
}

bool verifier::updatesLiveMask(const MachineInstr &MI, const Subtarget &ST) {
  if (!is_contained({MaskOp::And, MaskOp::AndNot}, ST.identifyMaskOp(MI)))
    return false;
  for (const MachineInstr &Next :
       make_range(std::next(MI.getIterator()), MI.getParent()->instr_end())) {
    if (endsWaveIfEmpty(Next, ST))
      return true;
    if (Next.modifiesRegister(ST.reg(PhysReg::SCC), &ST.TRI))
      break;
  }
  return false;
}

LaneSet ExecModes::evaluateWriter(const Definition &Result) {
  const MachineInstr &MI = *Result.Writer;
  bool ToExec = Result.Where == Exec;
  auto Operand = [&](unsigned I) { return read(MI.getOperand(I), Result); };
  auto OldExec = [&] { return read(Flow.before(MI, Exec)); };
  auto WithOperands = [&](auto *Operation) {
    // Anywhere but on EXEC, the live mask is the shader's own condition.
    LaneSet Queried = ToExec ? 0 : Live;
    return combine(replaceKinds(Operand(1), Queried, Chosen),
                   replaceKinds(Operand(2), Queried, Chosen), Operation);
  };
  // These return the old EXEC, and make a new one from it and their operand.
  auto SaveExec = [&](auto *Operation) {
    return ToExec ? combine(Operand(1), OldExec(), Operation) : OldExec();
  };

  if (&MI == FirstExec)
    return Live;
  if (ST.family(MI) == Family::Compare)
    return replaceKinds(replaceKinds(OldExec(), Live | Exact, Subset), Strict,
                        Data);
  if (ST.is(MI, Op::ENTER_STRICT_WQM) || ST.is(MI, Op::ENTER_STRICT_WWM))
    return ToExec ? LaneSet(Strict) : OldExec();
  if (ST.is(MI, Op::SI_WHOLE_WAVE_FUNC_SETUP))
    return Live;
  if (ToExec && ST.TII.getName(MI.getOpcode()).starts_with("V_CMPX"))
    return combine(OldExec(), Data, intersect);

  bool IsKill = updatesLiveMask(MI, ST);

  // A mode switch applies the live mask to EXEC itself. A branch goes by way of
  // another register.
  auto Narrowed = [&](LaneSet Kinds, LaneSet Mask) {
    return ToExec && !MI.isTerminator() && Mask & Live
               ? replaceKinds(Kinds, Chosen, Exact)
               : Kinds;
  };
  switch (ST.identifyMaskOp(MI)) {
  case MaskOp::Move:
  case MaskOp::MoveTerm:
    return Operand(1);
  case MaskOp::And:
  case MaskOp::AndTerm:
    return IsKill ? Operand(1)
                  : Narrowed(WithOperands(intersect), Operand(1) | Operand(2));
  case MaskOp::AndNot:
  case MaskOp::AndNotTerm:
    return IsKill ? Operand(1) : WithOperands(subtract);
  case MaskOp::Or:
  case MaskOp::OrTerm:
    return WithOperands(unite);
  case MaskOp::Xor:
  case MaskOp::XorTerm:
    return WithOperands(toggle);
  case MaskOp::AndSaveExec:
  case MaskOp::AndSaveExecTerm:
    return Narrowed(SaveExec(intersect), Operand(1));
  case MaskOp::AndNotSaveExec:
    return SaveExec(subtract);
  case MaskOp::OrSaveExec:
    return SaveExec(unite);
  case MaskOp::XorSaveExec:
    // Spill code turns on the other lanes for a moment.
    return ToExec && MI.getOperand(1).isImm() ? LaneSet(Strict)
                                              : SaveExec(toggle);
  case MaskOp::WholeQuads:
    return replaceKinds(Operand(1), LacksHelpers | Chosen, Quads);
  default:
    return Data;
  }
}

LaneSet ExecModes::evaluate(ValueID ID) {
  Definition V = Flow[ID];
  if (V.Block && !V.Writer && V.Block->isEntryBlock())
    return V.Where == Exec && !FirstExec ? Live : Data;
  std::optional<SmallVector<ValueID, 2>> Sources = Flow.sourcesOf(ID);
  if (!Sources)
    return evaluateWriter(V);
  if (Sources->empty())
    return V.Block && !V.Writer ? 0 : Data;
  LaneSet Result = 0;
  for (ValueID Source : *Sources)
    Result |= read(Source);
  return Result;
}

ExecModes::ExecModes(const MachineFunction &MF, const Subtarget &ST,
                     ValueFlow &Flow)
    : ST(ST), Flow(Flow), Exec(Flow.cellsOf(ST.exec()).front()) {
  for (const MachineInstr &MI : MF.front().instrs()) {
    if (!MI.modifiesRegister(ST.exec(), &ST.TRI))
      continue;
    if (!setsFirstExec(MI) || MI.isTerminator())
      break;
    FirstExec = &MI;
  }

  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (!MI.isDebugInstr() && !MI.isBundle())
        Flow.before(MI, Exec);
  Kinds.resize(Flow.size());
  Readers.resize(Flow.size());
  WasEvaluated.resize(Flow.size());
  append_range(Work, reverse(seq(Flow.size())));

  // Each set only grows, so each value changes at most once for each bit.
  while (!Work.empty()) {
    Current = Work.back();
    Work.pop_back();
    LaneSet New = evaluate(Current);
    WasEvaluated.set(Current);
    if (New & ~Kinds[Current]) {
      Kinds[Current] |= New;
      append_range(Work, Readers[Current]);
    }
  }
}
