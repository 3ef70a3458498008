//===- Plan.cpp - Where the mode changes ----------------------------------===//
//
// The needs fix the mode on every edge, so each block is planned by itself.
// Helper lanes come on once, as late as the needs allow, and go off once, at
// the end of the zone. What is exact in between lies in a window.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

class BlockPlanner {
public:
  BlockPlanner(const Code &C, const Needs &N, MachineBasicBlock &MBB, Plan &P)
      : C(C), N(N), MBB(MBB), Begin(C[MBB].Begin), End(C[MBB].FirstTerminator),
        Edges(N.Blocks[MBB.getNumber()]), P(P) {}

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

  Mode findOutgoingMode() const;
  bool isQuadLocal(Index I) const;
  void useWQMForStrictWQM();
  void findStrictRuns();
  Index choosePosition(Index From, Index To, bool Late) const;
  void placeBaseSwitches();
  void planWindows(WQMPolicy Policy);
  void placeStrictSwitches();
  void recordModes();

  const Code &C;
  const Needs &N;
  MachineBasicBlock &MBB;
  const Index Begin, End;
  const BlockNeeds &Edges;
  Plan &P;

  SmallVector<InstrNeeds, 0> Wanted;
  SmallVector<StrictRun> Runs;
  /// By position: between two instructions of one strict run.
  BitVector InsideRun;
  /// Helper lanes are on from the one up to the other, but for the windows.
  Index WidenAt = Begin, NarrowAt = C[MBB].End;
  SmallVector<Switch> BaseSwitches, Switches;
};

} // namespace

Mode BlockPlanner::findOutgoingMode() const {
  if (!MBB.succ_empty())
    return Edges.Out;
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

/// Whether the readers of \p I all find the helpers' results in a plain
/// register. Inside a branch, only the registers of strict code are safe from
/// the other side; and past the zone or a kill, which ends its block, from the
/// allocator's copies.
bool BlockPlanner::isQuadLocal(Index I) const {
  return all_of(C[I].MI->all_defs(), [&](const MachineOperand &Def) {
    return Def.getReg().isVirtual() &&
           all_of(C.ST.MRI.use_nodbg_instructions(Def.getReg()),
                  [&](const MachineInstr &Reader) {
                    Index R = C.indexOf(Reader);
                    return Reader.getParent() == &MBB && C[R].AtTopLevel &&
                           R < Edges.ZoneEnd;
                  });
  });
}

// On entry, WQM has the same lanes as strict WQM.
void BlockPlanner::useWQMForStrictWQM() {
  if (!MBB.isEntryBlock())
    return;
  Mode Next = at(End).Base;
  for (Index I : reverse(seq(Begin, End))) {
    InstrNeeds &Need = at(I);
    if (Need.Base != Mode::Any)
      Next = Need.Base;
    if (Need.Region == Strict::WQM && Next == Mode::WQM && C[I].AtTopLevel &&
        isQuadLocal(I))
      Need = {Mode::WQM, Strict::No, Need.Cause};
  }
}

void BlockPlanner::findStrictRuns() {
  InsideRun.resize(Wanted.size());
  Index Earliest = Begin;
  bool IsOpen = false;
  for (Index I : seq(Begin, End)) {
    Strict Region = at(I).Region;
    if (Region == Strict::Any)
      continue;
    if (IsOpen && Runs.back().Region == Region) {
      InsideRun.set(Runs.back().Last + 1 - Begin, I + 1 - Begin);
      Runs.back().Last = I;
    } else if (Region != Strict::No) {
      Runs.push_back({Region, Earliest, I, I});
    }
    IsOpen = Region != Strict::No;
    Earliest = I + 1;
  }

  // A region starts from one mode.
  for (const StrictRun &Run : Runs) {
    auto Members = seq_inclusive(Run.First, Run.Last);
    if (any_of(Members, [&](Index I) { return at(I).Base == Mode::WQM; }))
      for (Index I : Members)
        at(I).Base = Mode::WQM;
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

void BlockPlanner::placeBaseSwitches() {
  auto FindNeed = [&](Mode Base, Index From) {
    while (From <= End && at(From).Base != Base)
      ++From;
    return From;
  };

  if (Edges.In == Mode::Exact) {
    Index First = FindNeed(Mode::WQM, Begin), Earliest = First;
    if (First > End) {
      NarrowAt = Begin;
      return;
    }
    while (Earliest != Begin && at(Earliest - 1).Base != Mode::Exact)
      --Earliest;
    WidenAt = choosePosition(Earliest, First, /*Late=*/true);
    BaseSwitches.push_back(
        {Switch::Kind::Widen, &MBB, WidenAt, isSCCLive(WidenAt)});
  }

  Index Earliest = std::min(Edges.ZoneEnd, End);
  if (Index First = FindNeed(Mode::Exact, Earliest); First <= End) {
    NarrowAt = choosePosition(Earliest, First, /*Late=*/false);
    BaseSwitches.push_back(
        {Switch::Kind::Narrow, &MBB, NarrowAt, isSCCLive(NarrowAt)});
  }
}

/// A gap between two instructions that need helpers is a window if something in
/// it must be exact, if it runs into the final switch, or for its reads.
void BlockPlanner::planWindows(WQMPolicy Policy) {
  Index Limit = std::min(NarrowAt, End);
  bool Narrows = !BaseSwitches.empty() &&
                 BaseSwitches.back().Action == Switch::Kind::Narrow;
  for (Index From = WidenAt; From < Limit; ++From) {
    Index To = From;
    bool HasRead = false, HasExact = false;
    for (;
         To != Limit && at(To).Base != Mode::WQM && C[To].Kind < Role::Control;
         ++To) {
      HasRead |= C[To].Kind == Role::Read && at(To).Region == Strict::No;
      HasExact |= at(To).Base == Mode::Exact;
    }
    bool IsLast = Narrows && To == NarrowAt;
    if (HasExact || (HasRead && (IsLast || Policy == WQMPolicy::Bandwidth))) {
      for (Index I : seq(From, To))
        P.Modes[I].InWindow = true;
      if (IsLast)
        BaseSwitches.back().InWindow = true;
    }
    From = To;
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
                        &MBB, At, isSCCLive(At), P.Modes[Run.First].InWindow});
    Switches.push_back({Switch::Kind::ExitStrict, &MBB, Run.Last + 1});
  }
  append_range(Switches, Pending);
}

void BlockPlanner::recordModes() {
  for (Index I : seq(WidenAt, NarrowAt))
    if (!P.Modes[I].InWindow)
      P.Modes[I].Base = Mode::WQM;
  for (const StrictRun &Run : Runs)
    for (Index I : seq_inclusive(Run.First, Run.Last))
      P.Modes[I].Region = Run.Region;
  append_range(P.Switches, Switches);
}

void BlockPlanner::run(WQMPolicy Policy) {
  bool StaysExact = Edges.In == Mode::Exact && Edges.Out == Mode::Exact &&
                    all_of(seq(Begin, End), [&](Index I) {
                      return N.Instrs[I].Base != Mode::WQM &&
                             N.Instrs[I].Region <= Strict::No;
                    });
  if (StaysExact)
    return;
  Wanted.assign(N.Instrs.begin() + Begin, N.Instrs.begin() + End);
  Wanted.push_back({findOutgoingMode(), Strict::No});
  useWQMForStrictWQM();
  findStrictRuns();
  placeBaseSwitches();
  planWindows(Policy);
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
