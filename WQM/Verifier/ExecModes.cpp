//===- ExecModes.cpp - Work out the mode from the writes to EXEC ----------===//

#include "ExecModes.h"
#include "quadrille/Target/Exec.h"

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
  if (either(A, B, Live) && either(A, B, Quads | LiveByBranch))
    return LiveByBranch;
  if (either(A, B, Subset))
    return Subset;
  if (either(A, B, Live | Exact))
    return either(A, B, Data) ? Subset : Exact;
  return either(A, B, LiveByBranch) ? LiveByBranch : Quads;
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
  return either(A, B, LiveByBranch) ? LiveByBranch : Empty;
}

/// Control flow uses XOR to take one mask out of a larger one.
static LaneSet toggle(Lanes A, Lanes B) {
  if (either(A, B, Strict | Data))
    return Data;
  if (either(A, B, Quads))
    return Quads;
  return unite(A, B);
}

static LaneSet combine(LaneSet A, LaneSet B, MaskLogic *Operation) {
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

LaneSet ExecModes::readOperand(const Definition &Result, unsigned Index) {
  return read(Result.Writer->getOperand(Index), Result);
}

LaneSet ExecModes::readOldExec(const Definition &Result) {
  return read(Flow.before(*Result.Writer, Exec));
}

/// For `Result = Operation A, B`.
LaneSet ExecModes::evaluateLogic(const Definition &Result,
                                 MaskLogic *Operation) {
  LaneSet A = readOperand(Result, 1), B = readOperand(Result, 2);
  // If the result is not EXEC, the shader is computing a condition from the
  // live mask.
  bool ToExec = Result.Where == Exec;
  if (!ToExec) {
    A = replaceKinds(A, Live, LiveByBranch);
    B = replaceKinds(B, Live, LiveByBranch);
  }
  return combine(A, B, Operation);
}

/// A saveexec has two results: the old EXEC, and `$exec = Operation A, $exec`.
LaneSet ExecModes::evaluateSaveExec(const Definition &Result,
                                    MaskLogic *Operation) {
  LaneSet Old = readOldExec(Result);
  return Result.Where == Exec ? combine(readOperand(Result, 1), Old, Operation)
                              : Old;
}

/// An AND with the live mask is a switch to exact mode if it writes EXEC
/// directly. A branch goes by way of another register, or is a terminator.
LaneSet ExecModes::recognizeSwitch(const Definition &Result, LaneSet Inputs,
                                   LaneSet Outcome) const {
  bool IsSwitch =
      Result.Where == Exec && !Result.Writer->isTerminator() && (Inputs & Live);
  return IsSwitch ? replaceKinds(Outcome, LiveByBranch, Exact) : Outcome;
}

LaneSet ExecModes::evaluateMaskOp(const Definition &Result) {
  const MachineInstr &MI = *Result.Writer;
  switch (ST.identifyMaskOp(MI)) {
  case MaskOp::Move:
  case MaskOp::MoveTerm:
    return readOperand(Result, 1);
  case MaskOp::And:
  case MaskOp::AndTerm:
    return recognizeSwitch(Result,
                           readOperand(Result, 1) | readOperand(Result, 2),
                           evaluateLogic(Result, intersect));
  case MaskOp::AndNot:
  case MaskOp::AndNotTerm:
    return evaluateLogic(Result, subtract);
  case MaskOp::Or:
  case MaskOp::OrTerm:
    return evaluateLogic(Result, unite);
  case MaskOp::Xor:
  case MaskOp::XorTerm:
    return evaluateLogic(Result, toggle);
  case MaskOp::AndSaveExec:
  case MaskOp::AndSaveExecTerm:
    return recognizeSwitch(Result, readOperand(Result, 1),
                           evaluateSaveExec(Result, intersect));
  case MaskOp::AndNotSaveExec:
    return evaluateSaveExec(Result, subtract);
  case MaskOp::OrSaveExec:
    return evaluateSaveExec(Result, unite);
  case MaskOp::XorSaveExec:
    // Spill code turns on the other lanes for a moment.
    if (Result.Where == Exec && MI.getOperand(1).isImm())
      return Strict;
    return evaluateSaveExec(Result, toggle);
  case MaskOp::WholeQuads:
    return replaceKinds(readOperand(Result, 1), LacksHelpers | LiveByBranch,
                        Quads);
  default:
    return Data;
  }
}

/// What the instruction that writes \p Result leaves in it.
LaneSet ExecModes::evaluateWriter(const Definition &Result) {
  const MachineInstr &MI = *Result.Writer;
  bool ToExec = Result.Where == Exec;
  if (&MI == FirstExec || ST.is(MI, Op::SI_WHOLE_WAVE_FUNC_SETUP))
    return Live;
  if (startsStrictRegion(MI, ST))
    return ToExec ? LaneSet(Strict) : readOldExec(Result);
  // A compare gives some of the lanes that are on.
  if (ST.family(MI) == Family::Compare) {
    LaneSet Active = readOldExec(Result);
    return replaceKinds(replaceKinds(Active, Live | Exact, Subset), Strict,
                        Data);
  }
  if (ToExec && ST.family(MI) == Family::CompareToExec)
    return combine(readOldExec(Result), Data, intersect);
  // The live mask is still the live mask after a kill.
  if (updatesLiveMask(MI, ST))
    return readOperand(Result, 1);
  return evaluateMaskOp(Result);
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
    if (!writesExec(MI, ST))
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
