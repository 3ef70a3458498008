//===- Moves.cpp - Operations that only rearrange values ------------------===//

#include "IR/Operations/FloatSet.h"
#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Operations.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

using OperandList = ArrayRef<ArrayRef<Scalar>>;
using Results = MutableArrayRef<Scalar>;

/// For a \p Step that cannot be undefined.
template <typename Callable> static LaneOperation whole(Callable Step) {
  return [Step = std::move(Step)](const LaneView &Lane, OperandList Operands,
                                  Results Result) -> const char * {
    Step(Lane, Operands, Result);
    return nullptr;
  };
}

static LaneOperation unchanged(const Site &) {
  return whole([](const LaneView &, OperandList Operands, Results Result) {
    copy(Operands[0], Result.begin());
  });
}

static LaneOperation freeze(const Site &) {
  return elementwise(1, [](const Element &X, Scalar &Result) {
    Result = X[0];
    Result.IsUnsure |= isUndef(X[0]);
    Result.IsPoison = false;
  });
}

/// \p Result is what the guess of \p Condition chooses, and may be \p Other.
static void admit(Scalar &Result, const Scalar &Other, const Scalar &Condition,
                  std::optional<Format> Kind) {
  bool IsUndef = isUndef(Result) || isUndef(Other) || isUndef(Condition);
  bool IsUnsure = !isUndef(Condition) || Result.IsUnsure || Other.IsUnsure;
  APInt Open = Result.Open | Other.Open | (Result.Bits ^ Other.Bits);
  if (Kind && !IsUndef && !Open.isZero()) {
    FloatSet Both = FloatSet::of(Result, *Kind);
    Both.add(FloatSet::of(Other, *Kind));
    Result.Range = Both.range();
  } else {
    Result.Range.reset();
  }
  Result.IsUnsure = IsUnsure && !Open.isZero();
  Result.IsPoison = false;
  Result.Open = std::move(Open);
}

/// Whether a choice by \p Condition has to allow for its other values.
static bool isUnsettled(const Scalar &Condition, const LaneView &Lane) {
  return !Condition.isExact() &&
         (isUndef(Condition) || Lane.How.Manner == Choices::KeepAll);
}

static std::optional<Format> formatIfFloat(Type &Ty) {
  const Type &Leaf = *Ty.getScalarType();
  if (Leaf.isFloatingPointTy() && Leaf.getScalarSizeInBits() <= 64)
    return formatOf(Leaf);
  return std::nullopt;
}

static LaneOperation selectValue(const Site &At) {
  std::optional<Format> Kind = formatIfFloat(*At.I.getType());
  return elementwise(
      3, [Kind, Flags = flagsOf(At.I)](const Element &X, Scalar &Result) {
        bool Holds = X[0].Bits.isOne();
        Result = X[Holds ? 1 : 2];
        if (X[0].IsPoison)
          return makePoison(Result);
        if (isUnsettled(X[0], X.Lane))
          admit(Result, X[Holds ? 2 : 1], X[0], Kind);
        if (Kind && Flags.any())
          applyFlags(Result, *Kind, Flags);
      });
}

/// Makes \p Result poison if \p Index is, or is \p Length or more. Returns
/// whether the index has other values to allow for.
static bool checkIndex(const Scalar &Index, size_t Length, Results Result,
                       const LaneView &Lane) {
  bool IsUnsettled = isUnsettled(Index, Lane);
  if (Index.IsPoison || Index.Bits.uge(Length)) {
    for_each(Result, makePoison);
    return false;
  }
  if (IsUnsettled && (Index.Bits | Index.Open).uge(Length)) {
    for_each(Result, isUndef(Index) ? makePoison : makeUnsure);
    return false;
  }
  return IsUnsettled;
}

static bool mayBe(const Scalar &Index, size_t Value) {
  return isUIntN(std::min(Index.width(), 64u), Value) &&
         Index.allows(APInt(Index.width(), Value));
}

static LaneOperation extractElement(const Site &At) {
  return whole([Kind = formatIfFloat(*At.I.getType())](
                   const LaneView &Lane, OperandList Operands, Results Result) {
    ArrayRef<Scalar> Vector = Operands[0];
    const Scalar &Index = Operands[1][0];
    Result[0] = Vector[Index.Bits.getLimitedValue(Vector.size() - 1)];
    if (checkIndex(Index, Vector.size(), Result, Lane))
      for (auto [Position, Other] : enumerate(Vector))
        if (mayBe(Index, Position))
          admit(Result[0], Other, Index, Kind);
  });
}

static LaneOperation insertElement(const Site &At) {
  return whole([Kind = formatIfFloat(*At.I.getType())](
                   const LaneView &Lane, OperandList Operands, Results Result) {
    const Scalar &New = Operands[1][0], &Index = Operands[2][0];
    copy(Operands[0], Result.begin());
    if (Index.Bits.ult(Result.size()))
      Result[Index.Bits.getZExtValue()] = New;
    if (checkIndex(Index, Result.size(), Result, Lane))
      for (auto [Position, Old] : enumerate(Operands[0]))
        if (mayBe(Index, Position))
          admit(Result[Position], Index.Bits == Position ? Old : New, Index,
                Kind);
  });
}

/// Element I of the result is element \p Mask[I] of the first two operands, or
/// poison if that is negative.
static LaneOperation shuffle(SmallVector<int> Mask) {
  return whole([Mask = std::move(Mask)](const LaneView &, OperandList Operands,
                                        Results Result) {
    int Length = Operands[0].size();
    for (auto [Source, Leaf] : zip(Mask, Result))
      Leaf = Source < 0        ? Scalar::poison(Operands[0][0].width())
             : Source < Length ? Operands[0][Source]
                               : Operands[1][Source - Length];
  });
}

static LaneOperation shuffleVector(const Site &At) {
  return shuffle(to_vector(cast<ShuffleVectorInst>(At.I).getShuffleMask()));
}

static int lengthOf(const Value &V) { return leafTypes(*V.getType()).size(); }

/// Takes the leaves of the first operand from \p First on.
static LaneOperation slice(const Site &At, int First) {
  return shuffle(to_vector(seq(First, First + lengthOf(At.I))));
}

/// Puts the leaves of the second operand in the first, from \p First on.
static LaneOperation overwrite(unsigned First) {
  return whole([First](const LaneView &, OperandList Operands, Results Result) {
    copy(Operands[0], Result.begin());
    copy(Operands[1], Result.begin() + First);
  });
}

static unsigned firstLeafOf(Type *Ty, ArrayRef<unsigned> Indices) {
  unsigned First = 0;
  for (unsigned Index : Indices) {
    if (auto *Struct = dyn_cast<StructType>(Ty))
      for (Type *Earlier : Struct->elements().take_front(Index))
        First += leafTypes(*Earlier).size();
    else
      First += Index * leafTypes(*Ty->getArrayElementType()).size();
    Ty = ExtractValueInst::getIndexedType(Ty, Index);
  }
  return First;
}

static LaneOperation extractValue(const Site &At) {
  return slice(At, firstLeafOf(At.I.getOperand(0)->getType(),
                               cast<ExtractValueInst>(At.I).getIndices()));
}

static LaneOperation insertValue(const Site &At) {
  return overwrite(
      firstLeafOf(At.I.getType(), cast<InsertValueInst>(At.I).getIndices()));
}

static LaneOperation reverseVector(const Site &At) {
  return shuffle(to_vector(reverse(seq(lengthOf(At.I)))));
}

static LaneOperation interleave(const Site &At) {
  SmallVector<int> Mask;
  for (int Index = 0, Length = lengthOf(At.I) / 2; Index != Length; ++Index)
    Mask.append({Index, Length + Index});
  return shuffle(std::move(Mask));
}

static LaneOperation deinterleave(const Site &At) {
  SmallVector<int> Mask;
  for (int Start : {0, 1})
    for (int Index = Start, Length = lengthOf(At.I); Index < Length; Index += 2)
      Mask.push_back(Index);
  return shuffle(std::move(Mask));
}

static LaneOperation bitcast(const Site &At) {
  if (lengthOf(At.I) == lengthOf(*At.I.getOperand(0)))
    return unchanged(At);
  return whole([](const LaneView &, OperandList Operands, Results Result) {
    ArrayRef<Scalar> Source = Operands[0];
    unsigned From = Source[0].width();
    unsigned To = From * Source.size() / Result.size();
    for (auto [Index, Leaf] : enumerate(Result)) {
      unsigned First = Index * To / From, Last = (Index * To + To - 1) / From;
      Leaf = extractBits(concatenate(Source.slice(First, Last - First + 1)),
                         Index * To - First * From, To);
    }
  });
}

/// For a result that may be anything.
static LaneOperation arbitrary(const Site &At) {
  Leaves Values;
  for (Type *Leaf : leafTypes(*At.I.getType()))
    Values.push_back(
        Scalar::poison(At.I.getDataLayout().getTypeSizeInBits(Leaf)));
  return whole([Values](const LaneView &, OperandList, Results Result) {
    copy(Values, Result.begin());
  });
}

namespace {
struct Row {
  Opcode Name;
  LaneOperation (*Prepare)(const Site &At);
};
} // namespace

static constexpr Row Rows[] = {
    {Instruction::Select, selectValue},
    {Instruction::Freeze, freeze},
    {Instruction::BitCast, bitcast},
    {Instruction::ExtractElement, extractElement},
    {Instruction::InsertElement, insertElement},
    {Instruction::ShuffleVector, shuffleVector},
    {Instruction::ExtractValue, extractValue},
    {Instruction::InsertValue, insertValue},
    {Intrinsic::vector_extract,
     [](const Site &At) { return slice(At, At.immediate(1)); }},
    {Intrinsic::vector_insert,
     [](const Site &At) { return overwrite(At.immediate(2)); }},
    {Intrinsic::vector_reverse, reverseVector},
    {Intrinsic::vector_interleave2, interleave},
    {Intrinsic::vector_deinterleave2, deinterleave},
    {Intrinsic::expect, unchanged},
    {Intrinsic::expect_with_probability, unchanged},
    {Intrinsic::annotation, unchanged},
    {Intrinsic::ptr_annotation, unchanged},
    {Intrinsic::arithmetic_fence, unchanged},
    {Intrinsic::launder_invariant_group, unchanged},
    {Intrinsic::strip_invariant_group, unchanged},
    {Intrinsic::amdgcn_dead, arbitrary},
};

LaneOperation operations::prepareMove(const Site &At) {
  const Row *R = findRow(Rows, At.Name);
  return R ? R->Prepare(At) : nullptr;
}
