//===- Votes.cpp - Masks of lanes, and reductions -------------------------===//

#include "IR/Effects/Effects.h"
#include "World/Primitives.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

using Condition = function_ref<bool(OperandReader &)>;

/// The mask of the lanes that are on and meet \p Holds, in 64 bits.
static Scalar ballot(const Wave &W, Condition Holds) {
  auto [Sure, Maybe] = W.attendance();
  LaneMask Bits = 0, Open = Maybe | W.Undecided;
  bool IsUnsure = W.doubtOfLanes(W.Undecided) == Doubt::Unsure;
  for (unsigned Lane : LanesIn(Sure)) {
    OperandReader Read(W, Lane);
    Bits |= LaneMask(Holds(Read)) << Lane;
    Open |= LaneMask(Read.Doubts != Doubt::None) << Lane;
    IsUnsure |= Read.Doubts == Doubt::Unsure;
  }
  Scalar Mask(64, Bits);
  Mask.Open = Open;
  Mask.IsUnsure = IsUnsure;
  return Mask;
}

static bool isTrue(OperandReader &Read) { return Read(0); }

static Action prepareBallot(const Instruction &I,
                            std::function<bool(OperandReader &)> Holds) {
  unsigned Width = I.getType()->getIntegerBitWidth();
  if (Width > 64)
    return {};
  return [Width, Holds = std::move(Holds)](Wave &W) {
    W.fill(extractBits(ballot(W, Holds), 0, Width));
  };
}

static Action prepareComparison(const Instruction &I) {
  auto Predicate = CmpInst::Predicate(immediate(I, 2));
  Type &Ty = *I.getOperand(0)->getType();
  if (Ty.isIntOrPtrTy() && CmpInst::isIntPredicate(Predicate))
    return prepareBallot(I, [=](OperandReader &Read) {
      const Scalar &A = Read.W.scalar(0, Read.Lane),
                   &B = Read.W.scalar(1, Read.Lane);
      Read.Doubts |= Read.W.doubtOf(A) | Read.W.doubtOf(B);
      return ICmpInst::compare(A.Bits, B.Bits, Predicate);
    });
  if (!Ty.isFloatingPointTy() || Ty.getPrimitiveSizeInBits() > 64 ||
      !CmpInst::isFPPredicate(Predicate))
    return {};
  bool Flushes =
      I.getFunction()->getDenormalMode(Ty.getFltSemantics()).inputsAreZero();
  return prepareBallot(I, [=, Kind = formatOf(Ty)](OperandReader &Read) {
    auto Operand = [&](unsigned Number) {
      Float Value{Kind, Read.real(Number)};
      return APFloat((Flushes ? Value.flushed() : Value).value());
    };
    return FCmpInst::compare(Operand(0), Operand(1), Predicate);
  });
}

static void voteInQuads(Wave &W) {
  Scalar Mask = ballot(W, isTrue);
  W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
    Scalar Quad = extractBits(Mask, Lane & ~3u, 4);
    Result[0] = Scalar(1, !Quad.Bits.isZero());
    if (Quad.Bits.isSubsetOf(Quad.Open))
      blur(Result[0], W.doubtOf(Quad));
  });
}

static void invertBallot(Wave &W) {
  Scalar Mask = W.uniform(0);
  W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
    Result[0] =
        Lane < Mask.width() ? extractBits(Mask, Lane, 1) : Scalar::undef(1);
  });
}

/// Adds the bits of a mask that stand for lower lanes, from \p FirstLane on.
static Action countLowerLanes(unsigned FirstLane) {
  return [FirstLane](Wave &W) {
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      uint64_t Count = Read(1);
      if (Lane > FirstLane)
        Count += popcount(Read.bits(extractBits(
            W.scalar(0, Lane), 0, std::min(Lane - FirstLane, 32u))));
      Result[0] = Read.result(Scalar(32, Count));
    });
  };
}

static Action
reduce(const std::function<APInt(const APInt &, const APInt &)> &Combine,
       bool Negates = false, bool IsReal = false) {
  return [=](Wave &W) {
    auto [Sure, Maybe] = W.attendance();
    Doubt Why = Maybe ? Doubt::Undef : W.doubtOfLanes(W.Undecided);
    APInt Total = W.scalar(0, firstOf(Sure ? Sure : W.active())).Bits;
    for (unsigned Lane : LanesIn(Sure)) {
      const Scalar &Value = W.scalar(0, Lane);
      Why |= W.doubtOf(Value);
      if (Lane != firstOf(Sure))
        Total = Combine(Total, Value.Bits);
    }
    if (Negates && IsReal)
      Total.flipBit(Total.getBitWidth() - 1);
    else if (Negates)
      Total.negate();
    // Nothing says in which order floats are taken, or what a NaN does.
    Scalar Result(Total);
    blur(Result, Why | (IsReal ? W.unsure() : Doubt::None));
    W.fill(Result);
  };
}

static Action reduceReals(const Instruction &I, Float (*Combine)(Float, Float),
                          bool Negates = false) {
  if (!I.getType()->isFloatTy() && !I.getType()->isDoubleTy())
    return {};
  return reduce(
      [=, Kind = formatOf(*I.getType())](const APInt &A, const APInt &B) {
        return APInt(
            A.getBitWidth(),
            Combine({Kind, A.getZExtValue()}, {Kind, B.getZExtValue()}).Bits);
      },
      Negates, true);
}

static Action prepareReduction(const Instruction &I) {
  auto Sum = [](Float A, Float B) { return add(A, B); };
  switch (intrinsicOf(I)) {
  case Intrinsic::amdgcn_wave_reduce_add:
    return reduce(std::plus<>());
  case Intrinsic::amdgcn_wave_reduce_sub:
    return reduce(std::plus<>(), true);
  case Intrinsic::amdgcn_wave_reduce_and:
    return reduce(std::bit_and<>());
  case Intrinsic::amdgcn_wave_reduce_or:
    return reduce(std::bit_or<>());
  case Intrinsic::amdgcn_wave_reduce_xor:
    return reduce(std::bit_xor<>());
  case Intrinsic::amdgcn_wave_reduce_min:
    return reduce(APIntOps::smin);
  case Intrinsic::amdgcn_wave_reduce_max:
    return reduce(APIntOps::smax);
  case Intrinsic::amdgcn_wave_reduce_umin:
    return reduce(APIntOps::umin);
  case Intrinsic::amdgcn_wave_reduce_umax:
    return reduce(APIntOps::umax);
  case Intrinsic::amdgcn_wave_reduce_fadd:
    return reduceReals(I, Sum);
  case Intrinsic::amdgcn_wave_reduce_fsub:
    return reduceReals(I, Sum, true);
  case Intrinsic::amdgcn_wave_reduce_fmin:
    return reduceReals(I, [](Float A, Float B) {
      return isa::minimum(A, B, isa::NaNRule::Ignore);
    });
  case Intrinsic::amdgcn_wave_reduce_fmax:
    return reduceReals(I, [](Float A, Float B) {
      return isa::maximum(A, B, isa::NaNRule::Ignore);
    });
  default:
    return {};
  }
}

Action ir::prepareVote(Step &S, Program &) {
  const Instruction &I = *S.Source;
  switch (intrinsicOf(I)) {
  case Intrinsic::amdgcn_ballot:
    return prepareBallot(I, isTrue);
  case Intrinsic::amdgcn_icmp:
  case Intrinsic::amdgcn_fcmp:
    return prepareComparison(I);
  case Intrinsic::amdgcn_wqm_vote:
    return voteInQuads;
  case Intrinsic::amdgcn_inverse_ballot:
    return invertBallot;
  case Intrinsic::amdgcn_mbcnt_lo:
    return countLowerLanes(0);
  case Intrinsic::amdgcn_mbcnt_hi:
    return countLowerLanes(32);
  default:
    return I.getType()->isVectorTy() ? Action() : prepareReduction(I);
  }
}
