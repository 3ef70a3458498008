//===- FloatSet.cpp - The floats that a value may be ----------------------===//

#include "IR/Operations/FloatSet.h"
#include "IR/Operations/OpenBits.h"
#include "World/Witnesses.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Function.h"
#include <algorithm>
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

static Flushing flushingOf(const Function &F, Format Kind,
                           DenormalMode::DenormalModeKind DenormalMode::*Side) {
  auto Single = F.getDenormalMode(APFloat::IEEEsingle()).*Side;
  auto Other = F.getDenormalMode(APFloat::IEEEdouble()).*Side;
  // A bfloat is worked on as a float, or as an integer.
  if (Kind == Format::BFloat)
    return {Single == DenormalMode::PreserveSign,
            Single != DenormalMode::IEEE || Other != DenormalMode::IEEE};
  auto Mode = Kind == Format::Single ? Single : Other;
  return {Mode == DenormalMode::PreserveSign,
          Mode != DenormalMode::PreserveSign && Mode != DenormalMode::IEEE};
}

Flushing Flushing::ofInputs(const Function &F, Format Kind) {
  return flushingOf(F, Kind, &DenormalMode::Input);
}

Flushing Flushing::ofOutputs(const Function &F, Format Kind) {
  return flushingOf(F, Kind, &DenormalMode::Output);
}

int64_t FloatSet::rankOf(Float Number) {
  int64_t Magnitude = Number.magnitude();
  return Number.isNegative() ? -1 - Magnitude : Magnitude;
}

Float FloatSet::withRank(int64_t Rank) const {
  return Rank < 0 ? Float{Kind, uint64_t(-1 - Rank)}.negated()
                  : Float{Kind, uint64_t(Rank)};
}

FloatSet FloatSet::of(const Scalar &Value, Format Kind) {
  FloatSet Set(Kind);
  Float Guess = guessOf(Value, Kind);
  uint64_t Open = Value.Open.getZExtValue();
  if (!Open) {
    Set.add(Guess);
    return Set;
  }
  Float Low{Kind, Guess.Bits & ~Open}, High{Kind, Guess.Bits | Open};
  bool MayBeNaN = High.isNaN();
  if (Value.Range && Value.Range->Kind == Kind) {
    MayBeNaN = Value.Range->HasNaN || Guess.isNaN();
    for (uint64_t End : {Value.Range->Least, Value.Range->Most})
      if (!Float{Kind, End}.isNaN())
        Set.add({Kind, End});
  } else if (!Low.isNaN()) {
    uint64_t Largest = std::min(High.magnitude(), High.exponentMask());
    Set.add(Low);
    for (Float Signed : {Low, High})
      Set.add({Kind, (Signed.Bits & Signed.signBit()) | Largest});
  }
  Set.Varying = Open;
  Set.HasNaN = MayBeNaN;
  Set.HasSignaling = MayBeNaN && !(Low.Bits & Low.quietBit());
  return Set;
}

FloatSet FloatSet::everything(Format Kind) {
  return of(Scalar::undef(widthOf(Kind)), Kind);
}

void FloatSet::add(Float Value) {
  if (Value.isNaN()) {
    HasNaN = true;
    HasSignaling |= Value.isSignaling();
    return;
  }
  if (hasNumbers())
    Varying |= Value.Bits ^ least().Bits;
  Least = std::min(Least, rankOf(Value));
  Most = std::max(Most, rankOf(Value));
}

void FloatSet::add(const FloatSet &Other) {
  HasNaN |= Other.HasNaN;
  HasSignaling |= Other.HasSignaling;
  if (!Other.hasNumbers())
    return;
  add(Other.least());
  add(Other.most());
  if (Other.Least != Other.Most)
    Varying |= Other.Varying;
}

void FloatSet::forgetSignOfZero() {
  for (Float Zero : {withRank(0), withRank(-1)})
    if (contains(Zero))
      add(Zero.negated());
}

bool FloatSet::contains(Float Number) const {
  return Least <= rankOf(Number) && rankOf(Number) <= Most &&
         !((Number.Bits ^ least().Bits) & ~Varying);
}

bool FloatSet::isDense() const {
  return Least < Most && Least + 1 < Most && !has_single_bit(Varying);
}

bool FloatSet::isSlight() const {
  return Least >= Most || Varying == least().signBit() ||
         (least().flushed().isZero() && most().flushed().isZero());
}

bool FloatSet::isEverything() const {
  return HasNaN && isDense() && least().isInfinity() && most().isInfinity();
}

SmallVector<Float, 6> FloatSet::corners() const {
  SmallVector<Float, 6> Corners;
  if (hasNumbers())
    Corners.push_back(least());
  if (Least < Most)
    Corners.push_back(most());
  if (isDense())
    for (int64_t Zero : {-1, 0})
      if (Least < Zero && Zero < Most)
        Corners.push_back(withRank(Zero));
  if (HasNaN) {
    Float Signaling{Kind, withRank(0).exponentMask() | 1};
    Corners.push_back(HasSignaling ? Signaling : Signaling.quieted());
  }
  return Corners;
}

SmallVector<Float, 6> FloatSet::representatives() const {
  SmallVector<Float, 6> Members = corners();
  if (HasSignaling)
    Members.push_back(Members.back().quieted());
  if (!isDense())
    return Members;
  Float Zero = withRank(0);
  int64_t Normal = 2 * Zero.quietBit(), Infinity = Zero.exponentMask();
  for (int64_t Magnitude : {int64_t(1), Normal - 1, Normal, Infinity - 1})
    for (int64_t Rank : {Magnitude, -1 - Magnitude})
      if (Least < Rank && Rank < Most)
        Members.push_back(withRank(Rank));
  return Members;
}

FloatRange FloatSet::range() const {
  if (hasNumbers())
    return {Kind, HasNaN, least().Bits, most().Bits};
  uint64_t NaN = corners().front().Bits;
  return {Kind, true, NaN, NaN};
}

Scalar FloatSet::around(Float Guess) const {
  Scalar Result = Scalar::within(Guess.Bits, range());
  if (!HasNaN)
    Result.Open &= isDense() ? Varying : least().Bits ^ most().Bits;
  else if (!hasNumbers() && !HasSignaling)
    Result.Open &= ~Guess.quietBit();
  return Result;
}

bool operations::isUndefFloat(const Scalar &Value, Format Kind) {
  return isUndef(Value) && !FloatSet::of(Value, Kind).isSlight();
}

void operations::applyFlags(Scalar &Value, Format Kind, FastMathFlags Flags) {
  Float Guess = guessOf(Value, Kind);
  if ((Flags.noNaNs() && Guess.isNaN()) ||
      (Flags.noInfs() && Guess.isInfinity()))
    return makePoison(Value);
  if (Value.IsPoison || (Value.isExact() && !Guess.isZero()))
    return;

  FloatSet Set = FloatSet::of(Value, Kind);
  if ((Flags.noNaNs() && Set.hasNaN()) || (Flags.noInfs() && Set.hasInfinity()))
    return Value.IsUnsure ? makeUnsure(Value) : makePoison(Value);
  if (!Flags.noSignedZeros() ||
      Set.contains({Kind, 0}) == Set.contains({Kind, Guess.signBit()}))
    return;
  if (isUndefFloat(Value, Kind))
    return Value.Open.setSignBit();
  Set.forgetSignOfZero();
  bool IsUnsure = Value.IsUnsure;
  Value = Set.around(Guess);
  Value.IsUnsure = IsUnsure;
}

SmallVector<Float, 4> operations::witnessesIn(const FloatSet &Set,
                                              const LaneView &Lane) {
  SmallVector<Float, 4> Found;
  if (!Lane.How.Evidence || !Set.hasNumbers())
    return Found;
  Float Least = Set.least(), Most = Set.most();
  uint64_t Smallest = Least.isNegative() == Most.isNegative()
                          ? std::min(Least.magnitude(), Most.magnitude())
                          : 0;
  for (uint64_t Magnitude : Lane.How.Evidence->between(
           Lane.Thread, Least.Kind, Smallest,
           std::max(Least.magnitude(), Most.magnitude()))) {
    Float Positive{Least.Kind, Magnitude};
    for (Float Signed : {Positive, Positive.negated()})
      if (Set.contains(Signed))
        Found.push_back(Signed);
  }
  return Found;
}

Float operations::nearestWitness(Float Guess, const FloatSet &Set,
                                 const LaneView &Lane) {
  SmallVector<Float, 4> Found = witnessesIn(Set, Lane);
  auto IsNearer = [Target = Guess.value()](Float A, Float B) {
    return std::abs(A.value() - Target) < std::abs(B.value() - Target);
  };
  return Found.empty() ? Guess : *min_element(Found, IsNearer);
}
