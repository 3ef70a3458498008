//===- Conversions.cpp - Between floats and integers ----------------------===//

#include "IR/Operations/FloatSet.h"
#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Operations.h"
#include "World/Primitives.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {

/// A float operand of an operation that gives an integer.
struct FloatOperand {
  FloatOperand(const Site &At, bool ReadsBits = false)
      : Kind(formatOf(At.operandType(0))),
        Flush(ReadsBits ? Flushing()
                        : Flushing::ofInputs(*At.I.getFunction(), Kind)) {}

  Float guess(const Scalar &Value) const {
    return Flush.usual(guessOf(Value, Kind));
  }
  bool isSettled(const Scalar &Value) const {
    return Value.isExact() &&
           !(Flush.IsOptional && guessOf(Value, Kind).isDenormal());
  }
  /// What the operation may see.
  FloatSet values(const Scalar &Value) const;
  /// \p Result is the one for the guesses.
  void open(Scalar &Result, const APInt &Open, const Element &X) const;

  Format Kind;
  Flushing Flush;
};

struct Conversion {
  APInt Value;
  /// LangRef does not say what the result is.
  bool IsInvalid = false;
};

struct Row {
  Opcode Name;
  /// It is monotonic within each class of float.
  Conversion (*Convert)(Float A, unsigned Width);
  /// An invalid result is arbitrary, rather than poison.
  bool IsTotal = false;
};

} // namespace

FloatSet FloatOperand::values(const Scalar &Value) const {
  FloatSet Given = FloatSet::of(Value, Kind), Seen(Kind);
  if (!Flush.must())
    Seen = Given;
  if (Flush.may())
    for (Float Corner : Given.corners())
      Seen.add(Corner.flushed());
  if (Given.isDense())
    Seen.fill();
  return Seen;
}

void FloatOperand::open(Scalar &Result, const APInt &Open,
                        const Element &X) const {
  if (X.isPoison())
    return makePoison(Result);
  bool IsUndef = any_of(X.all(), [&](const Scalar *Operand) {
    return Operand->width() == widthOf(Kind) && isUndefFloat(*Operand, Kind);
  });
  if (Open.isZero() || (X.picksOne() && !IsUndef))
    return;
  Result.Open = Open;
  Result.IsUnsure = !IsUndef;
}

//===--- Comparisons ------------------------------------------------------===//

/// The one predicate among OEQ, OGT, OLT and UNO that holds. Each of the others
/// is a union of these.
static unsigned relationOf(Float A, Float B) {
  double Left = A.value(), Right = B.value();
  return Left == Right  ? CmpInst::FCMP_OEQ
         : Left > Right ? CmpInst::FCMP_OGT
         : Left < Right ? CmpInst::FCMP_OLT
                        : CmpInst::FCMP_UNO;
}

static unsigned relationsOf(const FloatSet &A, const FloatSet &B) {
  unsigned Relations = 0;
  for (Float Left : A.corners())
    for (Float Right : B.corners())
      Relations |= relationOf(Left, Right);
  if ((Relations & CmpInst::FCMP_ONE) == CmpInst::FCMP_ONE)
    Relations |= CmpInst::FCMP_OEQ;
  return Relations;
}

static LaneOperation compare(const Site &At) {
  unsigned Predicate =
      llvm::isa<CmpInst>(At.I)
          ? cast<CmpInst>(At.I).getPredicate()
          : cast<ConstrainedFPCmpIntrinsic>(At.I).getPredicate();
  return elementwise(
      2, [Predicate, In = FloatOperand(At),
          Flags = flagsOf(At.I)](const Element &X, Scalar &Result) {
        auto Breaks = [&](Float A) {
          return (Flags.noNaNs() && A.isNaN()) ||
                 (Flags.noInfs() && A.isInfinity());
        };
        Float A = In.guess(X[0]), B = In.guess(X[1]);
        setExact(Result, APInt(1, (Predicate & relationOf(A, B)) != 0));
        if (Breaks(A) || Breaks(B))
          return makePoison(Result);
        if (In.isSettled(X[0]) && In.isSettled(X[1]))
          return;
        FloatSet Left = In.values(X[0]), Right = In.values(X[1]);
        unsigned Relations = relationsOf(Left, Right);
        In.open(Result,
                APInt(1, (Relations & Predicate && Relations & ~Predicate) ||
                             any_of(Left.corners(), Breaks) ||
                             any_of(Right.corners(), Breaks)),
                X);
      });
}

static LaneOperation classify(const Site &At) {
  return elementwise(
      2, [In = FloatOperand(At, true)](const Element &X, Scalar &Result) {
        uint32_t Mask = X[1].Bits.getZExtValue();
        bool Holds = isa::isInClass(In.guess(X[0]), Mask);
        setExact(Result, APInt(1, Holds));
        if (!X[1].isExact())
          return inheritAll(Result, X.all(), X.Lane);
        if (!X[0].isExact())
          In.open(Result,
                  APInt(1, any_of(In.values(X[0]).representatives(),
                                  [&](Float Other) {
                                    return isa::isInClass(Other, Mask) != Holds;
                                  })),
                  X);
      });
}

//===--- To integers ------------------------------------------------------===//

/// Saturates, and gives 0 for a NaN.
template <bool IsSigned>
static Conversion wholeToInteger(double Whole, unsigned Width) {
  if (std::abs(Whole) < 0x1p62 && Width <= 64) {
    auto Value = int64_t(Whole);
    if (IsSigned ? isIntN(Width, Value) : Value >= 0 && isUIntN(Width, Value))
      return {APInt(Width, Value, IsSigned)};
  }
  APSInt Value(Width, !IsSigned);
  bool IsExact = false;
  APFloat::opStatus Status =
      APFloat(Whole).convertToInteger(Value, APFloat::rmTowardZero, &IsExact);
  return {Value, Status == APFloat::opInvalidOp};
}

template <bool IsSigned, double (*Round)(double) = std::trunc>
static Conversion toInteger(Float A, unsigned Width) {
  return wholeToInteger<IsSigned>(Round(A.value()), Width);
}

template <bool IsSigned> static Conversion saturate(Float A, unsigned Width) {
  return {toInteger<IsSigned>(A, Width).Value};
}

static Conversion exponentOf(Float A, unsigned Width) {
  return {APInt(Width, isa::frexpExponent(A), true, true)};
}

static constexpr Row Rows[] = {
    {Instruction::FPToSI, toInteger<true>},
    {Instruction::FPToUI, toInteger<false>},
    {Intrinsic::fptosi_sat, saturate<true>},
    {Intrinsic::fptoui_sat, saturate<false>},
    {Intrinsic::lround, toInteger<true, std::round>, true},
    {Intrinsic::llround, toInteger<true, std::round>, true},
    {Intrinsic::lrint, toInteger<true, std::nearbyint>, true},
    {Intrinsic::llrint, toInteger<true, std::nearbyint>, true},
    {Intrinsic::frexp,
     [](Float A, unsigned Width) -> Conversion {
       return {exponentOf(A, Width).Value, A.isNaN() || A.isInfinity()};
     },
     true},
    {Intrinsic::amdgcn_frexp_exp, exponentOf},
    {Intrinsic::amdgcn_cvt_pknorm_i16,
     [](Float A, unsigned) -> Conversion {
       return {APInt(16, isa::toSignedNorm16(A))};
     }},
    {Intrinsic::amdgcn_cvt_pknorm_u16,
     [](Float A, unsigned) -> Conversion {
       return {APInt(16, isa::toUnsignedNorm16(A))};
     }},
};

static LaneOperation toIntegers(const Site &At, const Row &R) {
  unsigned Width = leafTypes(*At.I.getType()).back()->getIntegerBitWidth();
  return elementwise(1, [R, Width, In = FloatOperand(At)](const Element &X,
                                                          Scalar &Result) {
    Conversion Guess = R.Convert(In.guess(X[0]), Width);
    setExact(Result, std::move(Guess.Value));
    if (Guess.IsInvalid && R.IsTotal && !X.isPoison())
      return Result.Open.setAllBits();
    if (Guess.IsInvalid)
      return makePoison(Result);
    if (In.isSettled(X[0]))
      return;
    // What lies between two integers has the high bits that they share.
    unsigned Varying = 0;
    for (Float Member : In.values(X[0]).representatives()) {
      Conversion Other = R.Convert(Member, Width);
      Varying =
          std::max(Varying, Other.IsInvalid
                                ? Width
                                : (Other.Value ^ Result.Bits).getActiveBits());
    }
    In.open(Result, APInt::getLowBitsSet(Width, Varying), X);
  });
}

//===--- From integers ----------------------------------------------------===//

static Float toFloat(const APInt &Value, bool IsSigned, Format Kind) {
  if (IsSigned ? Value.isSignedIntN(64) : Value.isIntN(64))
    return IsSigned ? Float::fromSigned(Kind, Value.getSExtValue())
                    : Float::fromUnsigned(Kind, Value.getZExtValue());
  if (IsSigned && Value.isNegative())
    return toFloat(-Value, false, Kind).negated();
  // The bits that are dropped matter only in whether any is set.
  unsigned Dropped = Value.getActiveBits() - 64;
  uint64_t Kept = Value.extractBitsAsZExtValue(64, Dropped) |
                  (Value.countr_zero() < Dropped);
  return scale(Float::fromUnsigned(Kind, Kept), Dropped);
}

static LaneOperation fromIntegers(const Site &At) {
  bool IsSigned = At.Name == Instruction::SIToFP;
  bool IsNonNegative = llvm::isa<PossiblyNonNegInst>(At.I) && At.I.hasNonNeg();
  return elementwise(1, [=, Kind = formatOf(At.resultType())](const Element &X,
                                                              Scalar &Result) {
    Float Guess = toFloat(X[0].Bits, IsSigned, Kind);
    setExact(Result, Guess);
    if (IsNonNegative && X[0].Bits.isNegative())
      return makePoison(Result);
    inheritAll(Result, X.all(), X.Lane);
    if (!Result.IsUnsure || (IsNonNegative && X[0].Open.isNegative()))
      return;
    KnownBits Known = knownBitsOf(X[0]);
    FloatSet Set(Kind);
    Set.add(toFloat(IsSigned ? Known.getSignedMinValue() : Known.getMinValue(),
                    IsSigned, Kind));
    Set.add(toFloat(IsSigned ? Known.getSignedMaxValue() : Known.getMaxValue(),
                    IsSigned, Kind));
    Set.fill();
    Result = Set.around(Guess);
    Result.IsUnsure = !Result.isExact();
  });
}

LaneOperation operations::prepareConversion(const Site &At) {
  if (At.Name == Instruction::FCmp)
    return compare(At);
  if (At.Name == Intrinsic::is_fpclass || At.Name == Intrinsic::amdgcn_class)
    return classify(At);
  if (At.Name == Instruction::SIToFP || At.Name == Instruction::UIToFP)
    return fromIntegers(At);
  const Row *R = findRow(Rows, At.Name);
  if (!R)
    return {};
  if (At.Name == Intrinsic::amdgcn_cvt_pknorm_i16 ||
      At.Name == Intrinsic::amdgcn_cvt_pknorm_u16)
    return packed(toIntegers(At, *R));
  return toIntegers(At, *R);
}
