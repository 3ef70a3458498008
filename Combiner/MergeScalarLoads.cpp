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
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "Runs.h"
#include "ScalarLoad.h"
#include "ScalarPressure.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;

/// A merged load runs where its first part did, so the other parts hold their
/// registers for longer. This many instructions longer, at most.
static constexpr unsigned MaxDistance = 400;
static constexpr unsigned MaxDwords = 16;
/// At least one in this many of the dwords that are loaded must be read.
static constexpr unsigned MaxWaste = 4;
/// The most loads that are asked what memory may be read.
static constexpr unsigned MaxWitnesses = 128;

namespace {

class LoadMerger {
public:
  LoadMerger(MachineFunction &MF, const Subtarget &ST, Announce Fired)
      : MF(MF), ST(ST), Fired(Fired), Pressure(MF, ST) {}

  void run();

private:
  bool dominates(const ScalarLoad &Earlier, const ScalarLoad &Later);
  bool shareRepeat(const ScalarLoad &L);
  ReadableRange findReadable(ArrayRef<ScalarLoad> Loads);
  void mergeStretch(MutableArrayRef<ScalarLoad> Stretch,
                    const ReadableRange &Range);
  void mergeSource(MutableArrayRef<ScalarLoad> Loads);

  MachineFunction &MF;
  const Subtarget &ST;
  Announce Fired;
  ScalarPressure Pressure;
  /// Made on first use: most functions never compare loads in two blocks.
  std::optional<MachineDominatorTree> Tree;
  /// The latest load of each range of a buffer, by descriptor and policy.
  DenseMap<std::tuple<Register, int64_t, uint64_t, uint64_t>, ScalarLoad>
      Loaded;
  /// The first load of each stretch so far from the current base, and what may
  /// be read after it.
  SmallVector<std::pair<ScalarLoad, ReadableRange>> Leaders;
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

/// Inside wider loads, machine-cse would no longer see that two are the same.
bool LoadMerger::shareRepeat(const ScalarLoad &L) {
  ScalarLoad &Earlier = Loaded[{L.Base, L.Policy, L.Begin, L.End}];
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

/// How many of \p Sorted, from the front, to make one load of, and which.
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

/// Merges within \p Stretch, whose first load dominates the others. From that
/// one on, all of \p Range may be read.
void LoadMerger::mergeStretch(MutableArrayRef<ScalarLoad> Stretch,
                              const ReadableRange &Range) {
  ScalarLoad Leader = Stretch.front();
  sort(Stretch, [](const ScalarLoad &A, const ScalarLoad &B) {
    return std::tie(A.Begin, A.Position) < std::tie(B.Begin, B.Position);
  });
  SmallVector<ScalarLoad> Replaced;
  while (!Stretch.empty()) {
    auto [Count, Wide] = planGroup(Stretch, Range);
    ArrayRef<ScalarLoad> Group = Stretch.take_front(Count);
    Stretch = Stretch.drop_front(Count);
    if (Count == 1)
      continue;
    const ScalarLoad &First =
        *min_element(Group, [](const ScalarLoad &A, const ScalarLoad &B) {
          return A.Position < B.Position;
        });
    bool ServesAll =
        all_of(Group, [&](const ScalarLoad &L) { return dominates(First, L); });
    const ScalarLoad &Host = ServesAll ? First : Leader;
    if (!Pressure.reserve(Group, Host.Position, Wide.Width))
      continue;
    Wide.build(Group, *Host.MI, ST);
    Fired(*Host.MI);
    append_range(Replaced, Group);
  }
  for (const ScalarLoad &L : Replaced)
    L.MI->eraseFromParent();
}

/// What may be read from the first of \p Loads on.
ReadableRange LoadMerger::findReadable(ArrayRef<ScalarLoad> Loads) {
  const ScalarLoad &Leader = Loads.front();
  ReadableRange Range = ReadableRange::around(filter_to_vector(
      Loads.take_front(MaxWitnesses),
      [&](const ScalarLoad &L) { return L.Run == Leader.Run; }));
  for (auto &[Earlier, Known] :
       reverse(ArrayRef(Leaders).take_back(MaxWitnesses)))
    if (dominates(Earlier, Leader))
      Range.bridgeTo(Known);
  Leaders.emplace_back(Leader, Range);
  return Range;
}

void LoadMerger::mergeSource(MutableArrayRef<ScalarLoad> Loads) {
  Leaders.clear();
  while (Loads.size() > 1) {
    // A stretch is the first load, and those nearby that may move up to it.
    ScalarLoad Leader = Loads.front();
    ReadableRange Range = findReadable(Loads);
    SmallVector<ScalarLoad> Stretch, Others;
    for (const ScalarLoad &L : Loads) {
      if (L.Position - Leader.Position > MaxDistance)
        break;
      (Range.contains(L) && dominates(Leader, L) ? Stretch : Others)
          .push_back(L);
    }
    Loads = Loads.drop_front(Stretch.size());
    copy(Others, Loads.begin());
    mergeStretch(Stretch, Range);
  }
}

void LoadMerger::run() {
  // By base and policy, dominators first.
  MapVector<std::pair<Register, int64_t>, SmallVector<ScalarLoad, 0>> Sources;
  visitRuns(MF, [&](MachineInstr &MI, unsigned Run) {
    std::optional<ScalarLoad> L = ScalarLoad::match(MI, ST);
    if (L && L->isFromBuffer() && shareRepeat(*L))
      return;
    unsigned Position = Pressure.append(MI);
    if (L) {
      L->Position = Position;
      L->Run = Run;
      Sources[{L->Base, L->Policy}].push_back(*L);
    }
  });
  for (auto &[Source, Loads] : Sources)
    mergeSource(Loads);
}

void quadrille::mergeScalarLoads(MachineFunction &MF, const Subtarget &ST,
                                 Announce Fired) {
  LoadMerger(MF, ST, Fired).run();
}
