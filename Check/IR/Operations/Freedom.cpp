//===- Freedom.cpp - Chooses among the right results of an operation ------===//
//
// The machine's witnesses only ever choose among results that the formulas
// allow. A run that picks one result takes the likeliest. A run that keeps all
// drops a result only if the machine plainly computed another one instead.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/Formula.h"
#include "IR/Operations/OpenBits.h"
#include "World/Witnesses.h"
#include "llvm/IR/DerivedTypes.h"
#include <cmath>
#include <tuple>
#include <vector>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {

class FloatOperation {
public:
  FloatOperation(const Site &At, Alternatives Ways);

  void operator()(const Element &X, Scalar &Result) const;

private:
  struct Pick {
    const Formula *By;
    Formula::Guess Result;
  };

  Pick pick(const Element &X) const;
  Pick pickFormula(const Element &X) const;
  bool lacksAbsorbed(const Formula &By, const Element &X) const;
  bool isTelling(Float Value, const Formula &By, const Element &X) const;
  bool setIfUndefined(const Element &X, Scalar &Result) const;
  void keepSlightChoice(const Pick &Picked, const Element &X,
                        Scalar &Result) const;
  void keepAll(const Pick &Picked, const Element &X, Scalar &Result) const;
  bool isOnlyCandidate(const Pick &Picked, const Element &X) const;
  void narrowToWitnesses(FloatSet &Set, Float Guess, const Element &X) const;

  SmallVector<Formula, 1> Formulas;
  unsigned Likely;
  Format Kind;
  FastMathFlags Flags;
  bool IsApproximate;
  /// How often the machine had another formula's result, and not this one's.
  /// It uses the same one throughout, so this decides where it has both.
  mutable SmallVector<int, 3> Misses;
};

} // namespace

FloatOperation::FloatOperation(const Site &At, Alternatives Ways)
    : Formulas(std::move(Ways.Formulas)), Likely(Ways.Likely),
      Kind(formatOf(At.resultType())), Flags(flagsOf(At.I)),
      IsApproximate(any_of(
          Formulas, [](auto &Each) { return Each.How.isApproximate(); })),
      Misses(Formulas.size()) {}

static bool isWitnessed(Float Value, const Element &X) {
  return X.Lane.How.Evidence->contains(X.Lane.Thread, Value);
}

/// Whether the machine is unlikely to have \p Value for some other reason.
bool FloatOperation::isTelling(Float Value, const Formula &By,
                               const Element &X) const {
  if (!Value.isNaN() && !Value.isInfinity() && !Value.isZero())
    return none_of(By.Terms, [&](const Term &T) {
      return T.Kind == Kind &&
             guessOf(T.in(X), Kind).magnitude() == Value.magnitude();
    });
  return false;
}

/// Whether the machine lacks the operand that \p By would not compute.
bool FloatOperation::lacksAbsorbed(const Formula &By, const Element &X) const {
  return By.Absorbed &&
         !isWitnessed(guessOf(X[*By.Absorbed],
                              *Formulas.front().Terms[*By.Absorbed].Kind),
                      X);
}

FloatOperation::Pick FloatOperation::pickFormula(const Element &X) const {
  SmallVector<Pick, 3> Candidates;
  for (const Formula &Each : Formulas)
    Candidates.push_back({&Each, Each.guess(X)});
  if (all_of(Candidates, [&](const Pick &Each) {
        return Each.Result.Value.Bits == Candidates[0].Result.Value.Bits;
      }))
    return Candidates[Likely];

  // What the machine has in no form may have been folded, as it is written.
  unsigned Best = 0;
  std::optional<std::tuple<int, bool, bool, bool>> BestRank;
  SmallVector<unsigned, 3> Absent;
  for (auto [Index, Each] : enumerate(Candidates)) {
    Float Value = Each.Result.Value;
    if (!Value.isNaN() && !isWitnessed(Value, X)) {
      Absent.push_back(Index);
      continue;
    }
    std::tuple Rank(-Misses[Index], isTelling(Value, *Each.By, X),
                    lacksAbsorbed(*Each.By, X), Index == Likely);
    if (Rank > BestRank) {
      Best = Index;
      BestRank = Rank;
    }
  }
  if (BestRank && isTelling(Candidates[Best].Result.Value, Formulas[Best], X))
    for (unsigned Index : Absent)
      ++Misses[Index];
  return Candidates[Best];
}

FloatOperation::Pick FloatOperation::pick(const Element &X) const {
  if (!X.Lane.How.Evidence || (Formulas.size() == 1 && !IsApproximate))
    return {&Formulas[Likely], Formulas[Likely].guess(X)};

  Pick Best = pickFormula(X);
  Float Value = Best.Result.Value;
  if (!IsApproximate || Value.isNaN() || isWitnessed(Value, X) || !X.isExact())
    return Best;
  for (const Formula &Each : Formulas) {
    if (!Each.How.isApproximate())
      continue;
    FloatSet Allowed = Each.results(X, true);
    if (Allowed.isEverything())
      continue;
    Float Seen = nearestWitness(Each.guess(X).Value, Allowed, X.Lane);
    if (isWitnessed(Seen, X))
      return {&Each, {Seen, true}};
  }
  return Best;
}

/// Deals with undef and poison operands, and those that break the flags.
bool FloatOperation::setIfUndefined(const Element &X, Scalar &Result) const {
  bool HasUndef = false, MayBreakFlags = false;
  for (const Term &T : Formulas.front().Terms) {
    Scalar Operand = T.in(X);
    if (T.Kind && (Flags.noNaNs() || Flags.noInfs()))
      applyFlags(Operand, *T.Kind, Flags);
    if (Operand.IsPoison) {
      makePoison(Result);
      return true;
    }
    HasUndef |= T.Kind ? isUndefFloat(Operand, *T.Kind) : isUndef(Operand);
    MayBreakFlags |= T.in(X).Range && !Operand.Range;
  }
  if (HasUndef)
    Result.Open.setAllBits();
  else if (MayBreakFlags && !X.picksOne())
    makeUnsure(Result);
  return !Result.isExact();
}

void FloatOperation::keepSlightChoice(const Pick &Picked, const Element &X,
                                      Scalar &Result) const {
  FloatSet Set = Picked.By->results(X, false);
  if (Set.isSlight()) {
    Result = Set.around(Picked.Result.Value);
    Result.IsUnsure = !Result.isExact() && Set.hasNumbers() &&
                      any_of(X.all(), [](auto *A) { return A->IsUnsure; });
  }
}

/// Whether the machine computed the picked result and none of the others.
bool FloatOperation::isOnlyCandidate(const Pick &Picked,
                                     const Element &X) const {
  Float Value = Picked.Result.Value;
  bool HasRivals = false;
  for (const Formula &Each : Formulas) {
    Formula::Guess Other = Each.guess(X);
    if (!Other.IsPlain)
      return false;
    if (Other.Value.Bits == Value.Bits)
      continue;
    // x / x is folded to a constant, which leaves no witness.
    if (!X.Lane.How.Evidence || isWitnessed(Other.Value, X) ||
        std::abs(Other.Value.value()) == 1)
      return false;
    HasRivals = true;
  }
  return !HasRivals ||
         (isWitnessed(Value, X) && isTelling(Value, *Picked.By, X));
}

/// An approximation of exact operands is either computed, and so witnessed, or
/// folded to the literal result. With contract its last step may be fused away.
void FloatOperation::narrowToWitnesses(FloatSet &Set, Float Guess,
                                       const Element &X) const {
  if (Flags.allowContract() || Flags.allowReassoc() || !X.isExact() ||
      Set.hasNaN() || Set.hasInfinity() || Set.least().flushed().isZero() ||
      Set.most().flushed().isZero() ||
      Set.least().isNegative() != Set.most().isNegative())
    return;
  SmallVector<Float, 4> Seen = witnessesIn(Set, X.Lane);
  if (Seen.empty())
    return;
  Set = FloatSet(Kind);
  Seen.append({Guess, Formulas.front().guess(X).Value});
  for (Float Value : Seen)
    Set.add(Value);
  Set.fill();
}

void FloatOperation::keepAll(const Pick &Picked, const Element &X,
                             Scalar &Result) const {
  Float Guess = Picked.Result.Value;
  FloatSet Set(Kind);
  Set.add(Guess);
  for (const Formula &Each : Formulas)
    if (!Each.IsHint)
      Set.add(Each.results(X, true));
  // A range that is one formula's error is no wider than the truth.
  bool IsTight = !Set.isDense() || Set.isSlight() ||
                 (IsApproximate && X.isExact() && !Set.isEverything());
  if (IsApproximate)
    narrowToWitnesses(Set, Guess, X);
  Result = Set.around(Guess);
  Result.IsUnsure =
      !Result.isExact() && Set.hasNumbers() &&
      (!IsTight || any_of(X.all(), [](auto *A) { return A->IsUnsure; }));
}

void FloatOperation::operator()(const Element &X, Scalar &Result) const {
  Pick Picked = pick(X);
  setExact(Result, Picked.Result.Value);
  if (Picked.Result.IsPlain && !X.isPoison() &&
      (X.picksOne() || (!IsApproximate && isOnlyCandidate(Picked, X))))
    return;

  if (setIfUndefined(X, Result))
    return;
  if (X.picksOne())
    keepSlightChoice(Picked, X, Result);
  else
    keepAll(Picked, X, Result);
  if (Flags.noNaNs() || Flags.noInfs())
    applyFlags(Result, Kind, Flags);
}

LaneOperation operations::chooseAmong(const Site &At,
                                      const Alternatives &Given) {
  // Each element may be contracted with another product.
  const auto *Vector = dyn_cast<FixedVectorType>(At.I.getType());
  unsigned Count =
      Vector && flagsOf(At.I).allowContract() ? Vector->getNumElements() : 1;
  std::vector<FloatOperation> ByElement;
  for (unsigned Position = 0; Position != Count; ++Position) {
    Alternatives Ways = Given;
    addRewrites(At, Position, Ways);
    ByElement.emplace_back(At, std::move(Ways));
  }
  return elementwise(Given.Formulas.front().Terms.size(),
                     [ByElement = std::move(ByElement), Count](const Element &X,
                                                               Scalar &Result) {
                       ByElement[Count == 1 ? 0 : X.Index](X, Result);
                     });
}
