//===- Permutations.cpp - Values that move between lanes ------------------===//

#include "IR/Effects/Effects.h"
#include "IR/Effects/Neighbours.h"
#include "World/Primitives.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

/// Finds one leaf of one lane's result. The reader's doubts are added to it.
using LeafFinder =
    std::function<Scalar(const Neighbours &, OperandReader &, unsigned Leaf)>;

static Action byLeaf(LeafFinder Find) {
  return [Find = std::move(Find)](Wave &W) {
    Neighbours Others(W);
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      for (auto [Leaf, Into] : enumerate(Result)) {
        OperandReader Read(W, Lane);
        Scalar Found = Find(Others, Read, Leaf);
        Into = Read.result(std::move(Found));
      }
    });
  };
}

static Scalar zeroLike(const Scalar &Value) { return {Value.width(), 0}; }

/// The control, the two masks and bound_ctrl follow the operand \p Source.
static Action prepareDPP(const Instruction &I, unsigned Source) {
  unsigned Control = immediate(I, Source + 1), Rows = immediate(I, Source + 2),
           Banks = immediate(I, Source + 3);
  bool Zeroes = immediate(I, Source + 4);
  if (!isa::isDPPControl(Control))
    return {};
  return byLeaf([=](const Neighbours &Others, OperandReader &Read,
                    unsigned Leaf) {
    Scalar Old =
        Source ? Read.W.in(0, Read.Lane)[Leaf] : Others.undefLike(0, Leaf);
    if (!isa::dppWrites(Rows, Banks, Read.Lane))
      return Old;
    if (Zeroes)
      Old = zeroLike(Old);
    std::optional<unsigned> From = isa::dppSource(Control, Read.Lane);
    return From && *From < Read.W.Size ? Others.fetch(Source, Leaf, *From, Old)
                                       : Old;
  });
}

/// The operands are old, source, the selectors, fi and bound_ctrl.
static Action preparePermlane(const Instruction &I, bool Crosses,
                              bool IsPerLane) {
  unsigned Flags = IsPerLane ? 3 : 4;
  bool FetchesInactive = immediate(I, Flags), Zeroes = immediate(I, Flags + 1);
  return [=](Wave &W) {
    Scalar Low = W.uniform(2), High = W.uniform(3);
    byLeaf([&](const Neighbours &Others, OperandReader &Read, unsigned Leaf) {
      uint64_t Selectors = IsPerLane ? Read(2) % 16 * (~uint64_t(0) / 15)
                                     : Make_64(Read.bits(High), Read.bits(Low));
      unsigned From = isa::permlaneSource(Selectors, Crosses, Read.Lane);
      const Scalar &Old = W.in(0, Read.Lane)[Leaf];
      return FetchesInactive
                 ? Others.peek(1, Leaf, From)
                 : Others.fetch(1, Leaf, From, Zeroes ? zeroLike(Old) : Old);
    })(W);
  };
}

/// The upper groups of the first operand change places with the lower groups of
/// the second.
static Action swapGroups(unsigned GroupSize) {
  return byLeaf([=](const Neighbours &Others, OperandReader &Read,
                    unsigned Leaf) {
    bool IsUpper = Read.Lane & GroupSize;
    return IsUpper == bool(Leaf) ? Read.W.scalar(Leaf, Read.Lane)
                                 : Others.peek(!Leaf, 0, Read.Lane ^ GroupSize);
  });
}

/// The lane that an LDS permute reaches with a byte address. On GFX10 and GFX11
/// it stays within its own 32 lanes.
static unsigned laneAtAddress(const Wave &W, unsigned Lane, uint64_t Address) {
  unsigned Generation = W.Group.Code.Chip.Generation;
  unsigned Reach = Generation == 10 || Generation == 11 ? 32 : W.Size;
  return Lane / Reach * Reach + Address / 4 % Reach;
}

static void permuteForward(Wave &W) {
  Attendance Lanes = W.attendance();
  Doubt Why = Lanes.Maybe ? Doubt::Undef : W.doubtOfLanes(~LaneMask(0));
  SmallVector<Scalar, 64> Sent(W.Size, Scalar(32, 0));
  for (unsigned Lane : LanesIn(Lanes.Sure)) {
    OperandReader Read(W, Lane);
    Sent[laneAtAddress(W, Lane, Read(0))] = W.scalar(1, Lane);
    Why |= Read.Doubts;
  }
  W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
    blur(Result[0] = Sent[Lane], Why);
  });
}

static void readFirstLane(Wave &W) {
  Neighbours Others(W);
  auto [Sure, Maybe] = Others.Lanes;
  // Any lane up to the first that is certainly on may be the first.
  LaneMask Certain = Sure & ~W.Undecided;
  LaneMask Candidates =
      (Sure | Maybe | W.Undecided) & (Certain ^ (Certain - 1));
  Leaves Found(W.in(0, firstOf(Sure ? Sure : W.active())));
  bool IsShared = W.operand(0).isShared() && W.running() == W.active();
  for (auto [Leaf, Value] : enumerate(Found)) {
    if (!IsShared)
      for (unsigned Lane : LanesIn(Candidates & ~W.Undecided))
        Value = Candidates == only(Lane) ? W.in(0, Lane)[Leaf]
                                         : either(Value, W.in(0, Lane)[Leaf]);
    blur(Value, W.doubtOfLanes(Candidates));
  }
  W.fill(Found);
}

static void readLane(Wave &W) {
  Neighbours Others(W);
  OperandReader Read(W, 0);
  unsigned From = Read.bits(W.uniform(1)) % W.Size;
  Leaves Found;
  for (unsigned Leaf = 0; Leaf != W.operand(0)[0].size(); ++Leaf)
    Found.push_back(Read.result(Others.peek(0, Leaf, From)));
  W.fill(Found);
}

static void writeLane(Wave &W) {
  Scalar To = W.uniform(1);
  // The instruction ignores EXEC, and the compiler does not allow for that. A
  // lane that is off may keep anything in the register, as may a caller's.
  const Program &Code = W.Group.Code;
  LaneMask InUse = !isEntryPoint(Code.Entry) ? Code.Chip.allLanes()
                   : Code.UsesHelpers        ? quadsOf(W.Live)
                                             : W.Live;
  if (has(InUse & ~W.running(), To.Bits.getZExtValue() % W.Size))
    return W.stop(Ending::Undecided, "it writes to a lane that is off");
  byLeaf([&](const Neighbours &, OperandReader &Read, unsigned Leaf) {
    return Read.bits(To) % W.Size == Read.Lane ? W.uniform(0, Leaf)
                                               : W.in(2, Read.Lane)[Leaf];
  })(W);
}

static Scalar setInactive(const Neighbours &Others, OperandReader &Read,
                          unsigned Leaf) {
  const Wave &W = Read.W;
  const Scalar &Inactive = W.in(1, Read.Lane)[Leaf];
  if (has(W.Ghosts, Read.Lane))
    Read.Doubts |= W.unsure();
  if (!has(W.active(), Read.Lane))
    return Inactive;
  // Helpers count as active, unless all that asks for WQM is optimized away.
  if (!has(W.Live, Read.Lane) && !W.step().Lanes.FeedsOnlyWQM)
    Read.Doubts |= W.unsure();
  return W.in(0, Read.Lane)[Leaf];
}

Action ir::preparePermutation(Step &S, Program &) {
  const Instruction &I = *S.Source;
  using Lanes = const Neighbours &;
  switch (intrinsicOf(I)) {
  case Intrinsic::amdgcn_wqm:
  case Intrinsic::amdgcn_softwqm:
  case Intrinsic::amdgcn_wwm:
  case Intrinsic::amdgcn_strict_wwm:
  case Intrinsic::amdgcn_strict_wqm:
    return [](Wave &W) { W.copyOperand(0); };
  case Intrinsic::amdgcn_set_inactive:
    return byLeaf(setInactive);
  case Intrinsic::amdgcn_readfirstlane:
    return readFirstLane;
  case Intrinsic::amdgcn_readlane:
    return readLane;
  case Intrinsic::amdgcn_writelane:
    return writeLane;
  case Intrinsic::amdgcn_update_dpp:
    return prepareDPP(I, 1);
  case Intrinsic::amdgcn_mov_dpp:
    return prepareDPP(I, 0);
  case Intrinsic::amdgcn_mov_dpp8:
    return byLeaf([](Lanes Others, OperandReader &Read, unsigned Leaf) {
      return Others.peek(0, Leaf, isa::dpp8Source(Read(1), Read.Lane));
    });
  case Intrinsic::amdgcn_permlane16:
    return preparePermlane(I, false, false);
  case Intrinsic::amdgcn_permlanex16:
    return preparePermlane(I, true, false);
  case Intrinsic::amdgcn_permlane16_var:
    return preparePermlane(I, false, true);
  case Intrinsic::amdgcn_permlanex16_var:
    return preparePermlane(I, true, true);
  case Intrinsic::amdgcn_permlane16_swap:
    return swapGroups(16);
  case Intrinsic::amdgcn_permlane32_swap:
    return swapGroups(32);
  case Intrinsic::amdgcn_permlane64:
    return byLeaf([](Lanes Others, OperandReader &Read, unsigned Leaf) {
      return Others.peek(0, Leaf, Read.Lane ^ 32);
    });
  case Intrinsic::amdgcn_ds_swizzle:
    return byLeaf([](Lanes Others, OperandReader &Read, unsigned) {
      return Others.fetch(0, 0, isa::swizzleSource(Read(1), Read.Lane),
                          Scalar(32, 0));
    });
  case Intrinsic::amdgcn_ds_bpermute:
    return byLeaf([](Lanes Others, OperandReader &Read, unsigned) {
      return Others.fetch(1, 0, laneAtAddress(Read.W, Read.Lane, Read(0)),
                          Scalar(32, 0));
    });
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    return byLeaf([](Lanes Others, OperandReader &Read, unsigned) {
      return Others.peek(1, 0, laneAtAddress(Read.W, Read.Lane, Read(0)));
    });
  case Intrinsic::amdgcn_ds_permute:
    return permuteForward;
  case Intrinsic::amdgcn_wave_shuffle:
    return byLeaf([](Lanes Others, OperandReader &Read, unsigned Leaf) {
      return Others.peek(0, Leaf, Read(1) % Read.W.Size);
    });
  default:
    return {};
  }
}
