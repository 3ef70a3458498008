//===- MergeScalarLoads.cpp - One wide load for nearby constants ----------===//
//
// LLVM merges scalar loads only where they touch and add up to a size that an
// instruction has. Uniform blocks are full of three-element vectors and
// padding, and an image with its sampler is twelve dwords.
//
// Any scalar load can fault, also from a buffer: past its end on GFX6 and GFX7,
// on a sparse page that is not bound, or if the descriptor has no bounds. So a
// wide load reads only pages that the program is sure to read by then.
//
// A group is the loads that become one wide load. To find the groups among the
// loads from one base, we take the earliest as the anchor, and work out what
// memory may be read from there on. The nearby loads from that memory which the
// anchor dominates are its candidates. In order of address, they are cut into
// groups. Then the earliest of the other loads is the next anchor.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "Runs.h"
#include "ScalarLoad.h"
#include "ScalarPressure.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions from an anchor to a candidate. A load that moves up
/// holds its registers for that much longer.
static constexpr unsigned MaxDistance = 400;
static constexpr unsigned MaxDwords = 16;
/// At least one in this many of the dwords that are loaded must be read.
static constexpr unsigned MaxWaste = 4;
/// The most loads that are looked at to learn what memory may be read.
static constexpr unsigned SearchBudget = 128;

namespace {

class LoadMerger {
public:
  LoadMerger(MachineFunction &MF, const Subtarget &ST, Announce Fired)
      : MF(MF), ST(ST), Fired(Fired), Pressure(MF, ST), Values(MF) {}

  void run();

private:
  bool dominates(const ScalarLoad &Earlier, const ScalarLoad &Later);
  bool shareRepeat(const ScalarLoad &L);
  ReadableRange findReadable(ArrayRef<ScalarLoad> Loads);
  bool mergeGroup(ArrayRef<ScalarLoad> Group, const WideLoad &Wide,
                  const ScalarLoad &Anchor);
  void mergeCandidates(MutableArrayRef<ScalarLoad> Candidates,
                       const ReadableRange &Range);
  void mergeLoadsFromBase(MutableArrayRef<ScalarLoad> Loads);

  MachineFunction &MF;
  const Subtarget &ST;
  Announce Fired;
  ScalarPressure Pressure;
  GISelValueTracking Values;
  /// Made on first use: most functions never compare loads in two blocks.
  std::optional<MachineDominatorTree> Tree;
  /// The latest load of each range of a buffer, by descriptor and policy.
  DenseMap<std::tuple<ScalarLoad::Origin, uint64_t, uint64_t>, ScalarLoad>
      Loaded;
  /// The anchors so far for the current base, and what may be read after each.
  SmallVector<std::pair<ScalarLoad, ReadableRange>> Anchors;
};

} // namespace

bool LoadMerger::dominates(const ScalarLoad &Earlier, const ScalarLoad &Later) {
  const MachineBasicBlock *From = Earlier.MBB, *To = Later.MBB;
  if (From == To || From->isEntryBlock())
    return true;
  if (!Tree)
    Tree.emplace(MF);
  return Tree->dominates(From, To);
}

/// Replaces \p L with a copy if it repeats an earlier load. machine-cse would
/// no longer see that once both are parts of wider loads.
bool LoadMerger::shareRepeat(const ScalarLoad &L) {
  ScalarLoad &Earlier = Loaded[{L.origin(), L.Begin, L.End}];
  if (!Earlier.MI || !dominates(Earlier, L)) {
    Earlier = L;
    return false;
  }
  Pressure.append(*MachineIRBuilder(*L.MI).buildCopy(
      L.MI->getOperand(0), Earlier.MI->getOperand(0).getReg()));
  Fired(*L.MI);
  L.MI->eraseFromParent();
  return true;
}

/// The size of the largest group at the front of \p Sorted, and its wide load.
static std::pair<size_t, WideLoad> planGroup(ArrayRef<ScalarLoad> Sorted,
                                             const ReadableRange &Range) {
  std::pair<size_t, WideLoad> Best = {1, {}};
  uint64_t Begin = Sorted.front().Begin, End = Begin, Read = 0;
  for (auto [I, L] : enumerate(Sorted)) {
    Read += L.End - std::clamp(End, L.Begin, L.End);
    End = std::max(End, L.End);
    if (End - Begin > MaxDwords)
      break;
    std::optional<WideLoad> Wide =
        WideLoad::cover(Sorted.take_front(I + 1), Range);
    if (Wide && Wide->Width > 1 && Read * MaxWaste >= Wide->Width)
      Best = {I + 1, *Wide};
  }
  return Best;
}

/// Puts \p Wide at the earliest load of \p Group, or at \p Anchor if that load
/// does not dominate the others. Returns false if there are too few registers.
bool LoadMerger::mergeGroup(ArrayRef<ScalarLoad> Group, const WideLoad &Wide,
                            const ScalarLoad &Anchor) {
  const ScalarLoad &Earliest =
      *min_element(Group, [](const ScalarLoad &A, const ScalarLoad &B) {
        return A.Position < B.Position;
      });
  bool DominatesAll = all_of(
      Group, [&](const ScalarLoad &L) { return dominates(Earliest, L); });
  const ScalarLoad &Place = DominatesAll ? Earliest : Anchor;
  if (!Pressure.reserve(Group, Place.Position, Wide.Width))
    return false;
  Wide.build(Group, *Place.MI, ST);
  Fired(*Place.MI);
  return true;
}

/// The first of \p Candidates is the anchor, after which \p Range may be read.
void LoadMerger::mergeCandidates(MutableArrayRef<ScalarLoad> Candidates,
                                 const ReadableRange &Range) {
  ScalarLoad Anchor = Candidates.front();
  sort(Candidates, [](const ScalarLoad &A, const ScalarLoad &B) {
    return std::tie(A.Begin, A.Position) < std::tie(B.Begin, B.Position);
  });
  // These go last, since a later group may be placed at the anchor.
  SmallVector<ScalarLoad> Replaced;
  while (!Candidates.empty()) {
    auto [Size, Wide] = planGroup(Candidates, Range);
    ArrayRef<ScalarLoad> Group = Candidates.take_front(Size);
    Candidates = Candidates.drop_front(Size);
    if (Size > 1 && mergeGroup(Group, Wide, Anchor))
      append_range(Replaced, Group);
  }
  for (const ScalarLoad &L : Replaced)
    L.MI->eraseFromParent();
}

/// What may be read from the anchor on, which is the first of \p Loads.
ReadableRange LoadMerger::findReadable(ArrayRef<ScalarLoad> Loads) {
  const ScalarLoad &Anchor = Loads.front();
  ReadableRange Range = ReadableRange::around(filter_to_vector(
      Loads.take_front(SearchBudget),
      [&](const ScalarLoad &L) { return L.Run == Anchor.Run; }));
  for (auto &[Earlier, Known] :
       reverse(ArrayRef(Anchors).take_back(SearchBudget)))
    if (dominates(Earlier, Anchor))
      Range.bridgeTo(Known);
  Anchors.emplace_back(Anchor, Range);
  return Range;
}

/// \p Loads are in program order.
void LoadMerger::mergeLoadsFromBase(MutableArrayRef<ScalarLoad> Loads) {
  Anchors.clear();
  while (Loads.size() > 1) {
    ScalarLoad Anchor = Loads.front();
    ReadableRange Range = findReadable(Loads);
    SmallVector<ScalarLoad> Candidates, Others;
    for (const ScalarLoad &L : Loads) {
      if (L.Position - Anchor.Position > MaxDistance)
        break;
      (Range.contains(L) && dominates(Anchor, L) ? Candidates : Others)
          .push_back(L);
    }
    invariant(!Candidates.empty(), "an anchor is its own candidate");
    mergeCandidates(Candidates, Range);
    // The others stay, in order, ahead of the loads that were too far away.
    Loads = Loads.drop_front(Candidates.size());
    copy(Others, Loads.begin());
  }
}

void LoadMerger::run() {
  // By base and policy, dominators first.
  MapVector<ScalarLoad::Origin, SmallVector<ScalarLoad, 0>> ByBase;
  visitRuns(MF, ST, [&](MachineInstr &MI, unsigned Run) {
    std::optional<ScalarLoad> L = ScalarLoad::match(MI, ST, Values);
    if (L && L->isFromBuffer() && shareRepeat(*L))
      return;
    unsigned Position = Pressure.append(MI);
    if (L) {
      L->Position = Position;
      L->Run = Run;
      ByBase[L->origin()].push_back(*L);
    }
  });
  for (auto &[Base, Loads] : ByBase)
    mergeLoadsFromBase(Loads);
}

void quadrille::mergeScalarLoads(MachineFunction &MF, const Subtarget &ST,
                                 Announce Fired) {
  LoadMerger(MF, ST, Fired).run();
}
