//===- MergeScalarLoads.cpp - One wide load for nearby constants ----------===//
//
// LLVM merges scalar loads only where they touch and add up to a size that an
// instruction has. Uniform blocks are full of three-element vectors and
// padding, and an image with its sampler is twelve dwords.
//
// A load from a buffer cannot fault, so it may also move ahead of a branch.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "ScalarLoad.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

using namespace llvm;
using namespace quadrille;

/// A merged load runs where its first part did, so the other parts hold their
/// registers for longer. This many instructions longer, at most.
static constexpr unsigned MaxDistance = 400;
static constexpr unsigned MaxDwords = 16;
/// The most SGPRs that the merged loads of one such stretch may take.
static constexpr unsigned MaxRegisters = 48;
/// At least one in this many of the dwords that are loaded must be read.
static constexpr unsigned MaxWaste = 4;
/// Descriptors stay apart where loads take more SGPRs than this: a wide load is
/// spilled whole.
static constexpr unsigned MaxCrowding = 80;

namespace {

class LoadMerger {
public:
  LoadMerger(MachineFunction &MF, const Subtarget &ST) : MF(MF), ST(ST) {}

  bool run();

private:
  bool dominates(const ScalarLoad &Earlier, const ScalarLoad &Later);
  uint64_t dwordsNear(unsigned Position) const;
  bool shareRepeat(const ScalarLoad &L);
  SmallVector<ScalarLoad> takeStretch(MutableArrayRef<ScalarLoad> &Loads);
  bool mergeStretch(MutableArrayRef<ScalarLoad> Stretch);

  MachineFunction &MF;
  const Subtarget &ST;
  /// Made on first use: most functions never compare loads in two blocks.
  std::optional<MachineDominatorTree> Tree;
  /// The latest load of each range of a buffer, by descriptor and policy.
  DenseMap<std::tuple<Register, int64_t, uint64_t, uint64_t>, ScalarLoad>
      Loaded;
  /// The dwords loaded up to each position, in order.
  SmallVector<std::pair<unsigned, uint64_t>> Totals = {{0, 0}};
};

} // namespace

bool LoadMerger::dominates(const ScalarLoad &Earlier, const ScalarLoad &Later) {
  const MachineBasicBlock *From = Earlier.MI->getParent(),
                          *To = Later.MI->getParent();
  if (From == To || From->isEntryBlock())
    return true;
  if (!Tree)
    Tree.emplace(MF);
  return Tree->dominates(From, To);
}

/// An estimate of how many SGPRs loads take up around \p Position.
uint64_t LoadMerger::dwordsNear(unsigned Position) const {
  auto UpTo = [&](unsigned Limit) {
    return std::prev(partition_point(Totals,
                                     [&](const auto &Total) {
                                       return Total.first <= Limit;
                                     }))
        ->second;
  };
  return UpTo(Position + MaxDistance) -
         UpTo(Position - std::min(Position, MaxDistance));
}

/// Inside wider loads, machine-cse would no longer see that two are the same.
bool LoadMerger::shareRepeat(const ScalarLoad &L) {
  ScalarLoad &Earlier = Loaded[{L.Base, L.Policy, L.Begin, L.End}];
  if (!Earlier.MI || !dominates(Earlier, L)) {
    Earlier = L;
    return false;
  }
  MachineIRBuilder(*L.MI).buildCopy(L.MI->getOperand(0),
                                    Earlier.MI->getOperand(0).getReg());
  L.MI->eraseFromParent();
  return true;
}

/// How many of \p Sorted, from the front, to make one load of, and which.
static std::pair<size_t, WideLoad> planGroup(ArrayRef<ScalarLoad> Sorted,
                                             const ScalarLoad &Aligned,
                                             unsigned MaxWidth) {
  std::pair<size_t, WideLoad> Best = {1, {}};
  uint64_t Begin = Sorted.front().Begin, End = Begin, Read = 0;
  for (auto [I, L] : enumerate(Sorted)) {
    Read += L.End - std::clamp(End, L.Begin, L.End);
    End = std::max(End, L.End);
    if (PowerOf2Ceil(End - Begin) > MaxWidth)
      break;
    std::optional<WideLoad> Wide =
        WideLoad::cover(Sorted.take_front(I + 1), Aligned);
    if (Wide && Wide->Width > 1 && Read * MaxWaste >= Wide->Width)
      Best = {I + 1, *Wide};
  }
  return Best;
}

/// Merges within \p Stretch, whose first load dominates the others.
bool LoadMerger::mergeStretch(MutableArrayRef<ScalarLoad> Stretch) {
  MachineInstr &Leader = *Stretch.front().MI;
  if (!Stretch.front().isFromBuffer() &&
      dwordsNear(Stretch.front().Position) > MaxCrowding)
    return false;
  ScalarLoad Aligned =
      *max_element(Stretch, [](const ScalarLoad &A, const ScalarLoad &B) {
        return A.alignment() < B.alignment();
      });
  sort(Stretch, [](const ScalarLoad &A, const ScalarLoad &B) {
    return std::tie(A.Begin, A.Position) < std::tie(B.Begin, B.Position);
  });
  SmallVector<ScalarLoad> Replaced;
  for (unsigned Room = MaxRegisters; !Stretch.empty();) {
    auto [Count, Wide] = planGroup(Stretch, Aligned, std::min(Room, MaxDwords));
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
    MachineInstr &Before = ServesAll ? *First.MI : Leader;
    Wide.build(Group, Before, ST);
    MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
      return MachineOptimizationRemark("quadrille-combiner", "MergedLoads",
                                       Before.getDebugLoc(), Before.getParent())
             << "merged " << std::to_string(Group.size()) << " scalar loads";
    });
    append_range(Replaced, Group);
    Room -= Wide.Width;
  }
  for (const ScalarLoad &L : Replaced)
    L.MI->eraseFromParent();
  return !Replaced.empty();
}

/// Takes out of \p Loads the first, and those nearby that it dominates.
SmallVector<ScalarLoad>
LoadMerger::takeStretch(MutableArrayRef<ScalarLoad> &Loads) {
  ScalarLoad Leader = Loads.front();
  MutableArrayRef<ScalarLoad> Near = Loads.take_while([&](const ScalarLoad &L) {
    return L.Position - Leader.Position <= MaxDistance;
  });
  SmallVector<ScalarLoad> Stretch, Others;
  for (const ScalarLoad &L : Near)
    (dominates(Leader, L) ? Stretch : Others).push_back(L);
  Loads = Loads.drop_front(Stretch.size());
  copy(Others, Loads.begin());
  return Stretch;
}

bool LoadMerger::run() {
  // By base, policy and run, dominators first. A run is code that is sure to
  // reach its end: only there may a load that can fault move up.
  MapVector<std::tuple<Register, int64_t, unsigned>, SmallVector<ScalarLoad, 0>>
      Sources;
  unsigned Position = 0, Run = 0;
  bool Changed = false;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    ++Run;
    for (MachineInstr &MI : make_early_inc_range(
             instructionsWithoutDebug(MBB->begin(), MBB->end()))) {
      ++Position;
      Run += MI.isCall();
      std::optional<ScalarLoad> L = ScalarLoad::match(MI, ST);
      if (!L)
        continue;
      L->Position = Position;
      if (L->isFromBuffer() && shareRepeat(*L)) {
        Changed = true;
        continue;
      }
      Totals.emplace_back(Position, Totals.back().second + L->End - L->Begin);
      Sources[{L->Base, L->Policy, L->isFromBuffer() ? 0 : Run}].push_back(*L);
    }
  }

  for (auto &[Source, Loads] : Sources)
    for (MutableArrayRef<ScalarLoad> Rest = Loads; !Rest.empty();) {
      SmallVector<ScalarLoad> Stretch = takeStretch(Rest);
      Changed |= mergeStretch(Stretch);
    }
  return Changed;
}

bool quadrille::mergeScalarLoads(MachineFunction &MF, const Subtarget &ST) {
  return LoadMerger(MF, ST).run();
}
