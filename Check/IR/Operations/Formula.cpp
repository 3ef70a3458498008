//===- Formula.cpp - One way to compute a float ---------------------------===//
//
// The results for intervals of operands come from evaluating at their corners.
// Rounding and flushing are monotonic, so they need no margin.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/Formula.h"
#include "IR/Operations/OpenBits.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
#include <algorithm>
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

bool operations::isInIEEEMode(const Function &F, const Processor &Chip) {
  if (Chip.Generation >= 12)
    return false;
  if (Attribute Said = F.getFnAttribute("amdgpu-ieee"); Said.isValid())
    return Said.getValueAsString() == "true";
  constexpr CallingConv::ID Shaders[] = {CallingConv::AMDGPU_VS,
                                         CallingConv::AMDGPU_LS,
                                         CallingConv::AMDGPU_HS,
                                         CallingConv::AMDGPU_ES,
                                         CallingConv::AMDGPU_GS,
                                         CallingConv::AMDGPU_PS,
                                         CallingConv::AMDGPU_CS,
                                         CallingConv::AMDGPU_CS_Chain,
                                         CallingConv::AMDGPU_CS_ChainPreserve};
  return !is_contained(Shaders, F.getCallingConv());
}

Term Term::ofEarlier(const Site &At, const Value &V, unsigned Index) {
  Term Result;
  Result.Index = Index;
  Result.Earlier = &V;
  if (V.getType()->isFPOrFPVectorTy()) {
    Result.Kind = formatOf(*V.getType()->getScalarType());
    Result.Flush = Flushing::ofInputs(*At.I.getFunction(), *Result.Kind);
  }
  return Result;
}

Term Term::ofOperand(const Site &At, unsigned Index) {
  // A step of a reduction has more operands than the call, all of one type.
  const Value &Operand = *At.I.getOperand(Index);
  Term Result =
      ofEarlier(At, llvm::isa<Function>(Operand) ? At.I : Operand, Index);
  Result.Earlier = nullptr;
  return Result;
}

static SmallVector<Term, 3> ownOperands(const Site &At, unsigned Arity) {
  SmallVector<Term, 3> Terms;
  for (unsigned Index = 0; Index != Arity; ++Index)
    Terms.push_back(Term::ofOperand(At, Index));
  return Terms;
}

static Rounding roundingOf(const Site &At) {
  if (At.Name == Intrinsic::amdgcn_cvt_pkrtz)
    return Rounding::TowardZero;
  if (At.Name != Intrinsic::fptrunc_round)
    return Rounding::Nearest;
  const auto *Name = cast<MetadataAsValue>(At.I.getOperand(1))->getMetadata();
  return StringSwitch<Rounding>(cast<MDString>(Name)->getString())
      .Case("round.upward", Rounding::Up)
      .Case("round.downward", Rounding::Down)
      .Case("round.towardzero", Rounding::TowardZero)
      .Default(Rounding::Nearest);
}

Formula::Formula(const Site &At, const Recipe &How)
    : Formula(At, How, ownOperands(At, How.Arity)) {}

Formula::Formula(const Site &At, const Recipe &How, ArrayRef<Term> Operands)
    : How(How), Terms(Operands), Blank{formatOf(At.resultType())},
      Flags(flagsOf(At.I)) {
  const Function &F = *At.I.getFunction();
  Output = Flushing::ofOutputs(F, Blank.Kind);
  Blank.FlushesSteps = Flushing::ofInputs(F, Blank.Kind).IsUsual;
  Blank.Mode = roundingOf(At);
  if (isInIEEEMode(F, At.Chip) && At.Name == Intrinsic::amdgcn_fmed3)
    Blank.Rule = isa::NaNRule::KeepSignaling;
  QuietsNaNs = How.Traits & Recipe::Canonicalizes &&
               (isInIEEEMode(F, At.Chip) || At.Chip.Generation >= 12);

  bool LacksDenormals =
      How.Traits & Recipe::LacksDenormals &&
      (Blank.Kind == Format::Single || Blank.Kind == Format::BFloat);
  if (LacksDenormals) {
    Output = {true, true};
    Blank.FlushesSteps = true;
  }
  for (Term &T : Terms) {
    if (LacksDenormals && !T.Flush.must())
      T.Flush = {true, true};
    // A float may simply be shifted to a bfloat, and reassociation may leave an
    // operand uncomputed.
    if (T.Flush.may() && (Blank.Kind == Format::BFloat || Flags.allowReassoc()))
      T.Flush.IsOptional = true;
    FlushIsOptional |= T.Flush.IsOptional;
  }
}

static Float integerAsDouble(const APInt &Value) {
  return Float::from(Format::Double, Value.signedRoundToDouble());
}

/// A bfloat is computed as a float, which may be flushed before it rounds up.
static bool mayFlushBeforeRounding(Float Result) {
  return Result.Kind == Format::BFloat &&
         Result.magnitude() == 2 * Result.quietBit();
}

bool Formula::hasMixedZeros(const Floats &Point) const {
  bool HasZero[2] = {};
  for (unsigned Which = 0; Which != Terms.size(); ++Which)
    HasZero[Point[Which].isNegative()] |= Point[Which].isZero();
  return HasZero[0] && HasZero[1];
}

Formula::Guess Formula::guess(const Element &X) const {
  bool IsPlain = true;
  auto Note = [&](Float Value) {
    if (Value.magnitude() - 2 * Value.quietBit() >=
        Value.exponentMask() - 2 * Value.quietBit())
      IsPlain &= Value.isZero() && !Flags.noSignedZeros();
  };

  Floats Point = Blank;
  Float *Operand = Point.Operands.data();
  for (const Term &T : Terms) {
    const Scalar &Source = T.in(X);
    IsPlain &= Source.isExact();
    Float Value =
        T.Kind ? guessOf(Source, *T.Kind) : integerAsDouble(Source.Bits);
    Note(Value);
    *Operand++ = T.Flush.usual(T.IsNegated ? Value.negated() : Value);
  }
  Float Result = How.Compute(Point);
  Note(Result);
  IsPlain &= !Output.may() || !mayFlushBeforeRounding(Result);
  if (How.Traits & Recipe::OrdersLoosely && Result.isZero())
    IsPlain &= !hasMixedZeros(Point);
  return {Output.usual(Result).quieted(), IsPlain};
}

FloatSet Formula::valuesOf(const Term &T, const Element &X) const {
  const Scalar &Source = T.in(X);
  if (!T.Kind) {
    KnownBits Known = knownBitsOf(Source);
    FloatSet Set(Format::Double);
    Set.add(integerAsDouble(Known.getSignedMinValue()));
    Set.add(integerAsDouble(Known.getSignedMaxValue()));
    Set.fill();
    return Set;
  }
  FloatSet Set = FloatSet::of(Source, *T.Kind);
  if (Flags.noSignedZeros()) {
    if (T.Flush.may())
      for (Float Corner : Set.corners())
        Set.add(Corner.flushed());
    Set.forgetSignOfZero();
  }
  return Set;
}

void Formula::addOutput(Float Value, FloatSet &Set) const {
  if (!(How.Traits & Recipe::Canonicalizes && Output.must()))
    Set.add(Value.quieted());
  if (Output.may())
    Set.add(Value.flushed().quieted());
  if (Output.may() && mayFlushBeforeRounding(Value))
    Set.add(Float{Value.Kind, Value.Bits & Value.signBit()});
}

static double unitInLastPlace(Format Kind, double Value) {
  Float Normal{Kind, 2 * Float{Kind, 0}.quietBit()};
  return std::ldexp(1, std::ilogb(std::max(std::abs(Value), Normal.value())) -
                           int(fractionBitsOf(Kind)));
}

void Formula::addResultsOf(const Floats &Point, bool WithError,
                           FloatSet &Set) const {
  Float Result = How.Compute(Point);
  addOutput(Result, Set);
  if (How.Traits & Recipe::OrdersLoosely) {
    if (Result.isZero() && hasMixedZeros(Point))
      Set.add(Result.negated());
    for (auto Rule : {isa::NaNRule::Ignore, isa::NaNRule::KeepSignaling}) {
      Floats Other = Point;
      Other.Rule = Rule;
      addOutput(How.Compute(Other), Set);
    }
  }
  if (!WithError || !How.isApproximate())
    return;

  double Error = How.Error ? How.Error(Point) : 0;
  if (Error == Recipe::Unbounded)
    return Set.add(FloatSet::everything(Point.Kind));
  Floats Precise = Point;
  Precise.Kind = Format::Double;
  for (unsigned Which = 0; Which != Terms.size(); ++Which)
    Precise.Operands[Which] = Point[Which].to(Format::Double);
  double True = How.Compute(Precise).value();
  if (!std::isfinite(True))
    return;
  double Relative =
      True == 0 ? 0 : How.Ulps * unitInLastPlace(Point.Kind, True);
  // A relative error leaves the sign alone.
  double Near = std::max(std::abs(True) - Relative, 0.0) - Error;
  double Far = std::abs(True) + Relative + Error;
  for (double End : {Near, Far})
    addOutput(Point.rounded(std::clamp(std::signbit(True) ? -End : End,
                                       How.Least * (1 + 0x1p-10),
                                       How.Most * (1 + 0x1p-10))),
              Set);
  Set.fill();
}

void Formula::addResultsAt(const Floats &Point, bool WithError,
                           FloatSet &Set) const {
  Floats Flushed = Point, Kept = Point;
  bool HasDenormal = false;
  for (auto [Which, T] : enumerate(Terms)) {
    HasDenormal |= Point[Which].isDenormal() && T.Flush.may();
    if (T.Flush.may())
      Flushed.Operands[Which] = Point[Which].flushed();
    if (T.Flush.must())
      Kept.Operands[Which] = Point[Which].flushed();
  }
  if (FlushIsOptional) {
    Flushed.FlushesSteps = true;
    Kept.FlushesSteps = false;
    addResultsOf(Kept, WithError, Set);
    for (unsigned Which = 0; Which != Terms.size(); ++Which)
      if (Kept[Which].isDenormal()) {
        Floats AllButOne = Flushed;
        AllButOne.Operands[Which] = Kept[Which];
        addResultsOf(AllButOne, WithError, Set);
      }
  }
  addResultsOf(Flushed, WithError, Set);

  // An operation that changes nothing, such as x * 1.0, may be left out.
  if (!HasDenormal || How.Traits & Recipe::Canonicalizes)
    return;
  Floats Untouched = Point;
  Untouched.FlushesSteps = false;
  Float Result = How.Compute(Untouched);
  for (Float Operand : ArrayRef(Point.Operands).take_front(Terms.size())) {
    if (!Operand.isDenormal() || Operand.Kind != Result.Kind)
      continue;
    if (Operand.magnitude() == Result.magnitude())
      Set.add(Result);
    if (How.Traits & Recipe::Selects && Set.contains(Operand.flushed()))
      Set.add(Operand);
  }
}

FloatSet Formula::results(const Element &X, bool WithError) const {
  std::array<SmallVector<Float, 6>, 4> Corners;
  bool IsDense = false, MayBeSignaling = false;
  unsigned Count = 1;
  for (auto [Which, T] : enumerate(Terms)) {
    FloatSet Values = valuesOf(T, X);
    // Little is lost, and a run that has lost track stays quick.
    if (Values.isEverything() && Terms.size() > 2 &&
        !(How.Traits & Recipe::OrdersLoosely))
      return FloatSet::everything(Blank.Kind);
    Corners[Which] = Values.corners();
    Count *= Corners[Which].size();
    IsDense |= Values.isDense() && !(T.Flush.must() && Values.isSlight());
    MayBeSignaling |= Values.hasSignaling();
  }

  FloatSet Set(Blank.Kind);
  std::optional<double> Piece;
  bool IsMonotonic = true;
  for (unsigned Number = 0; Number != Count; ++Number) {
    Floats Point = Blank;
    unsigned Digits = Number;
    for (auto [Which, T] : enumerate(Terms)) {
      Float Value = Corners[Which][Digits % Corners[Which].size()];
      Digits /= Corners[Which].size();
      Point.Operands[Which] = T.IsNegated ? Value.negated() : Value;
    }
    addResultsAt(Point, WithError, Set);
    if (IsDense && How.Piece) {
      double Here = How.Piece(Point);
      IsMonotonic &= Here == Piece.value_or(Here);
      Piece = Here;
    }
  }

  if (!IsMonotonic && How.Most == Recipe::Unbounded)
    return FloatSet::everything(Blank.Kind);
  if (!IsMonotonic)
    for (double End : {How.Least, How.Most})
      Set.add(Blank.rounded(End));
  if (IsDense)
    Set.fill();
  if (Flags.noSignedZeros())
    Set.forgetSignOfZero();
  // A NaN may come through unchanged.
  if (Set.hasNaN() && MayBeSignaling && !QuietsNaNs)
    Set.add(Float{Blank.Kind, Float{Blank.Kind, 0}.exponentMask() | 1});
  return Set;
}
