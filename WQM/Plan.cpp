//===- Plan.cpp - Where the mode changes ----------------------------------===//
//
// The needs fix the mode on every edge, so each block is planned by itself.
// Helper lanes go off as early and come on as late as the needs allow.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// A window costs two scalar instructions, and pays from this many reads on.
static constexpr unsigned ReadsPerWindow = 2;
/// A block gets a window for each this many instructions at most, those with
/// the most reads first.
static constexpr unsigned InstrsPerWindow = 28;

namespace {

class BlockPlanner {
public:
  BlockPlanner(const Code &C, const Needs &N, MachineBasicBlock &MBB, Plan &P)
      : C(C), N(N), MBB(MBB), Begin(C[MBB].Begin), End(C[MBB].FirstTerminator),
        In(N.Blocks[MBB.getNumber()].In), P(P) {}

  void run(WQMPolicy Policy);

private:
  struct StrictRun {
    Strict Region;
    /// The region can open anywhere from Earliest to First.
    Index Earliest, First, Last;
  };

  /// Position I is just ahead of instruction I. The last one is ahead of the
  /// terminators, and stands for them and for the outgoing edges.
  InstrNeeds &at(Index I) { return Wanted[I - Begin]; }
  bool isSCCLive(Index I) const {
    return I == C[MBB].End ? C[MBB].SCCLiveOut : C[I].SCCLiveBefore;
  }
  bool isAtTopLevel(Index I) const {
    return I == C[MBB].End ? I != Begin && C[I - 1].AtTopLevel &&
                                 C[I - 1].Kind != Role::Control
                           : C[I].AtTopLevel;
  }

  Mode findOutgoingMode() const;
  bool isQuadLocal(Index I) const;
  void useWQMForStrictWQM();
  void openWindows();
  void findStrictRuns();
  Index choosePosition(Index From, Index To, bool Late) const;
  bool canSeal(Index I) const;
  void placeBaseSwitches();
  void placeStrictSwitches();
  void recordModes();

  const Code &C;
  const Needs &N;
  MachineBasicBlock &MBB;
  const Index Begin, End;
  const Mode In;
  Plan &P;

  SmallVector<InstrNeeds, 0> Wanted;
  SmallVector<StrictRun> Runs;
  /// By position: between two instructions of one strict run.
  BitVector InsideRun;
  SmallVector<Switch> BaseSwitches, Switches;
};

} // namespace

Mode BlockPlanner::findOutgoingMode() const {
  if (!MBB.succ_empty())
    return N.Blocks[MBB.getNumber()].Out;
  Index Last = C[MBB].End;
  if (Last != End && C[Last - 1].Kind == Role::Return)
    return Mode::Exact;
  // The wave may end in any mode, but reads after the last WQM work are worth
  // a switch.
  for (Index I : reverse(seq(Begin, End))) {
    if (N.Instrs[I].Base == Mode::WQM)
      break;
    if (C[I].Kind == Role::Read)
      return Mode::Exact;
  }
  return Mode::Any;
}

/// Whether all readers of the results of \p I are at the top level too. Inside
/// a branch, only the registers of strict code are safe from the other side.
bool BlockPlanner::isQuadLocal(Index I) const {
  return all_of(C[I].MI->all_defs(), [&](const MachineOperand &Def) {
    return Def.getReg().isVirtual() &&
           all_of(C.ST.MRI.use_nodbg_instructions(Def.getReg()),
                  [&](const MachineInstr &Reader) {
                    return C[C.indexOf(Reader)].AtTopLevel;
                  });
  });
}

// On entry, WQM has the same lanes as strict WQM.
void BlockPlanner::useWQMForStrictWQM() {
  if (!MBB.isEntryBlock() || N.MayMoveValues)
    return;
  Mode Next = Mode::Any;
  for (Index I : reverse(seq_inclusive(Begin, End))) {
    InstrNeeds &Need = at(I);
    if (Need.Base != Mode::Any)
      Next = Need.Base;
    if (Need.Region == Strict::WQM && Next == Mode::WQM && isAtTopLevel(I) &&
        isQuadLocal(I))
      Need = {Mode::WQM, Strict::No, Need.Cause};
  }
}

void BlockPlanner::openWindows() {
  SmallVector<SmallVector<Index, 4>> Windows;
  SmallVector<Index, 4> Reads;
  // A gap is exact at no cost if it has an exact instruction, or starts exact.
  bool IsFree = In == Mode::Exact;
  for (Index I : seq_inclusive(Begin, End)) {
    if (at(I).Base == Mode::WQM) {
      if (!IsFree && Reads.size() >= ReadsPerWindow)
        Windows.push_back(Reads);
      Reads.clear();
      IsFree = false;
    } else if (at(I).Base == Mode::Exact) {
      IsFree = true;
    } else if (I != End && C[I].Kind == Role::Read &&
               at(I).Region == Strict::No) {
      Reads.push_back(I);
    }
  }

  sort(Windows, [](ArrayRef<Index> A, ArrayRef<Index> B) {
    return std::pair(B.size(), A.front()) < std::pair(A.size(), B.front());
  });
  size_t Affordable = divideCeil(End - Begin, InstrsPerWindow);
  for (ArrayRef<Index> Window : ArrayRef(Windows).take_front(Affordable))
    for (Index Read : Window)
      at(Read).Base = Mode::Exact;
}

void BlockPlanner::findStrictRuns() {
  InsideRun.resize(Wanted.size());
  Index Earliest = Begin;
  Mode Base = Mode::Any;
  bool IsOpen = false;
  for (Index I : seq(Begin, End)) {
    const InstrNeeds &Need = at(I);
    if (Need.Region == Strict::Any)
      continue;
    bool Continues =
        IsOpen && Runs.back().Region == Need.Region &&
        (Base == Mode::Any || Need.Base == Mode::Any || Need.Base == Base);
    IsOpen = Need.Region != Strict::No;
    if (Continues) {
      InsideRun.set(Runs.back().Last + 1 - Begin, I + 1 - Begin);
      Runs.back().Last = I;
    } else if (IsOpen) {
      Runs.push_back({Need.Region, Earliest, I, I});
    }
    if (!Continues || Need.Base != Mode::Any)
      Base = Need.Base;
    Earliest = I + 1;
  }
}

/// The first or last position from \p From to \p To that is outside the strict
/// runs, if possible one where SCC is dead.
Index BlockPlanner::choosePosition(Index From, Index To, bool Late) const {
  std::optional<Index> Fallback;
  for (Index Step : seq_inclusive(0U, To - From)) {
    Index I = Late ? To - Step : From + Step;
    if (InsideRun[I - Begin])
      continue;
    if (!isSCCLive(I))
      return I;
    Fallback = Fallback.value_or(I);
  }
  return *Fallback;
}

bool BlockPlanner::canSeal(Index I) const {
  // The pass that gives strict values their registers does not look in bundles.
  auto IsStrictValue = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() &&
           any_of(C.ST.MRI.def_instructions(MO.getReg()),
                  [&](const MachineInstr &Def) {
                    return N.Instrs[C.indexOf(Def)].Region >= Strict::WQM;
                  });
  };
  return none_of(C[I].MI->operands(), IsStrictValue);
}

void BlockPlanner::placeBaseSwitches() {
  using Kind = Switch::Kind;
  Mode Current = In;
  Index Earliest = Begin, LastInWQM = Begin;
  for (Index I : seq_inclusive(Begin, End))
    if (at(I).Base == Mode::WQM)
      LastInWQM = I;

  for (Index I : seq_inclusive(Begin, End)) {
    Mode Next = at(I).Base;
    if (Next == Mode::Any)
      continue;
    if (Next != Current && Next == Mode::Exact && N.MayMoveValues &&
        I < LastInWQM && canSeal(I)) {
      BaseSwitches.push_back({Kind::SealedWindow, &MBB, I, isSCCLive(I)});
    } else if (Next != Current) {
      Index At = choosePosition(Earliest, I, /*Late=*/Next == Mode::WQM);
      Kind Action = Next == Mode::Exact ? Kind::Narrow : Kind::Widen;
      // In divergent code, s_wqm would wake lanes that took the other side.
      if (Action == Kind::Widen && !BaseSwitches.empty() &&
          (!isAtTopLevel(At) || isSCCLive(At))) {
        BaseSwitches.back().Action = Kind::SaveAndNarrow;
        Action = Kind::Restore;
      }
      BaseSwitches.push_back(
          {Action, &MBB, At, Action != Kind::Restore && isSCCLive(At)});
      Current = Next;
    }
    Earliest = I + 1;
  }
}

void BlockPlanner::placeStrictSwitches() {
  ArrayRef<Switch> Pending = BaseSwitches;
  for (StrictRun &Run : Runs) {
    for (; !Pending.empty() && Pending.front().Before <= Run.First;
         Pending = Pending.drop_front()) {
      Run.Earliest = std::max(Run.Earliest, Pending.front().Before);
      Switches.push_back(Pending.front());
    }
    Index At = choosePosition(Run.Earliest, Run.First, /*Late=*/true);
    Switches.push_back({Run.Region == Strict::WQM
                            ? Switch::Kind::EnterStrictWQM
                            : Switch::Kind::EnterStrictWWM,
                        &MBB, At, isSCCLive(At)});
    Switches.push_back({Switch::Kind::ExitStrict, &MBB, Run.Last + 1});
  }
  append_range(Switches, Pending);
}

static RunsIn applySwitch(RunsIn Current, Switch::Kind Action) {
  switch (Action) {
  case Switch::Kind::Widen:
  case Switch::Kind::Restore:
    return {Mode::WQM, Strict::No};
  case Switch::Kind::Narrow:
  case Switch::Kind::SaveAndNarrow:
    return {Mode::Exact, Strict::No};
  case Switch::Kind::EnterStrictWQM:
    return {Current.Base, Strict::WQM};
  case Switch::Kind::EnterStrictWWM:
    return {Current.Base, Strict::WWM};
  case Switch::Kind::ExitStrict:
  case Switch::Kind::SealedWindow:
    return {Current.Base, Strict::No};
  }
  llvm_unreachable("covered switch");
}

void BlockPlanner::recordModes() {
  RunsIn Current{In, Strict::No};
  const Switch *Next = Switches.begin();
  for (Index I : seq(Begin, C[MBB].End)) {
    bool IsSealed = false;
    for (; Next != Switches.end() && Next->Before == I; ++Next) {
      Current = applySwitch(Current, Next->Action);
      IsSealed = Next->Action == Switch::Kind::SealedWindow;
    }
    P.Modes[I] = IsSealed ? RunsIn{Mode::Exact} : Current;
  }
  append_range(P.Switches, Switches);
}

void BlockPlanner::run(WQMPolicy Policy) {
  bool StaysExact = In == Mode::Exact &&
                    N.Blocks[MBB.getNumber()].Out == Mode::Exact &&
                    all_of(seq(Begin, End), [&](Index I) {
                      return N.Instrs[I].Base != Mode::WQM &&
                             N.Instrs[I].Region <= Strict::No;
                    });
  if (StaysExact)
    return;
  Wanted.assign(N.Instrs.begin() + Begin, N.Instrs.begin() + End);
  Wanted.push_back({findOutgoingMode(), Strict::No});
  useWQMForStrictWQM();
  if (Policy == WQMPolicy::Bandwidth && !N.MayMoveValues)
    openWindows();
  findStrictRuns();
  placeBaseSwitches();
  placeStrictSwitches();
  recordModes();
}

Plan wqm::planSwitches(const Code &C, const Needs &N, WQMPolicy Policy) {
  Plan P;
  P.Modes.resize(C.size());
  for (MachineBasicBlock &MBB : C.MF)
    BlockPlanner(C, N, MBB, P).run(Policy);
  return P;
}
