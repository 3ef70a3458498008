//===- Rewrites.cpp - What contract, arcp and afn allow -------------------===//
//
// A rewrite that spans instructions needs its flag on each one that rounds.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/Formula.h"
#include "IR/Operations/Origin.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille::check;
using namespace quadrille::check::operations;

static Float widened(const Floats &X, unsigned Which) {
  return X[Which].Kind == X.Kind ? X[Which] : X[Which].to(X.Kind);
}

static Float reciprocal(const Floats &X, Float Value) {
  return X.step(approximate(Approximation::Reciprocal, Value));
}

static constexpr Recipe Fused = {3, [](auto &X) {
                                   return fusedMultiplyAdd(widened(X, 0),
                                                           widened(X, 1), X[2]);
                                 }};
/// That of bfloats is made as a float, which may be flushed before it is
/// rounded.
static Float roundedProduct(const Floats &X) {
  Format Work = X.Kind == Format::BFloat ? Format::Single : X.Kind;
  return X.step(multiply(X[0].to(Work), X[1].to(Work))).to(X.Kind);
}
static constexpr Recipe Unfused = {
    3, [](auto &X) { return add(roundedProduct(X), X[2]); }};
static constexpr Recipe UnfusedAndKept = {
    3, [](auto &X) { return add(multiply(X[0], X[1]), X[2]); }};
static constexpr Recipe FusedDouble = {2, [](auto &X) {
                                         return fusedMultiplyAdd(
                                             widened(X, 0), X.rounded(2), X[1]);
                                       }};
static constexpr Recipe FusedQuotient = {
    3,
    [](auto &X) { return fusedMultiplyAdd(X[0], reciprocal(X, X[1]), X[2]); }};
static constexpr Recipe Converted = {1,
                                     [](auto &X) { return X[0].to(X.Kind); }};
static constexpr Recipe ByReciprocal = {
    2, [](auto &X) { return multiply(X[0], reciprocal(X, X[1])); }};
static constexpr Recipe ByReciprocalRoot = {
    2, [](auto &X) {
      return multiply(X[0], approximate(Approximation::ReciprocalRoot, X[1]));
    }};
static constexpr Recipe ReciprocalRoot = {
    1, [](auto &X) { return approximate(Approximation::ReciprocalRoot, X[0]); },
    Recipe::LacksDenormals};
/// One instruction would be wrong for -0 and for -inf, not just inexact.
static constexpr Recipe RootOfReciprocal = Recipe{
    1, [](auto &X) {
      return X[0].isNegative()
                 ? approximate(Approximation::Root, reciprocal(X, X[0]))
                 : approximate(Approximation::ReciprocalRoot, X[0]);
    }}.within(2);

/// A quotient by Newton's method, which makes NaNs of infinite steps.
static Float refinedQuotient(const Floats &X) {
  Float Inverse = reciprocal(X, X[1]), Negated = X[1].negated();
  for (int Round = 0; Round != 2; ++Round)
    Inverse = fusedMultiplyAdd(fusedMultiplyAdd(Negated, Inverse, X.rounded(1)),
                               Inverse, Inverse);
  Float Quotient = multiply(X[0], Inverse);
  return fusedMultiplyAdd(fusedMultiplyAdd(Negated, Quotient, X[0]), Inverse,
                          Quotient);
}

namespace {

class Rewriter {
public:
  Rewriter(const Site &At, unsigned Position, Alternatives &Ways)
      : At(At), Position(Position), Flags(flagsOf(At.I)),
        Formulas(Ways.Formulas), Likely(Ways.Likely) {}

  void run();

private:
  Term own(unsigned Index) const { return Term::ofOperand(At, Index); }
  Term earlier(const Origin &Part, unsigned Index) const {
    return Term::ofEarlier(At, *cast<User>(Part.From)->getOperand(Index),
                           Part.Position);
  }
  Format kind() const { return formatOf(At.resultType()); }
  unsigned offer(const Recipe &How, ArrayRef<Term> Terms,
                 std::optional<unsigned> Absorbed = {});

  std::optional<Origin> contractible(unsigned Index) const;
  bool prefersUnfused() const;
  void fuseSum(unsigned Index);
  void fuseHiddenProduct(unsigned Index);
  void fuseProduct(unsigned Index);
  void relaxQuotient();
  void fuseRoot(unsigned Index);
  void fuseConversions();

  const Site &At;
  const unsigned Position;
  const FastMathFlags Flags;
  SmallVectorImpl<Formula> &Formulas;
  unsigned &Likely;
};

} // namespace

unsigned Rewriter::offer(const Recipe &How, ArrayRef<Term> Terms,
                         std::optional<unsigned> Absorbed) {
  Formulas.emplace_back(At, How, Terms).Absorbed = Absorbed;
  return Formulas.size() - 1;
}

std::optional<Origin> Rewriter::contractible(unsigned Index) const {
  if (!Flags.allowContract())
    return std::nullopt;
  Origin Found = originOf(*At.I.getOperand(Index), Position);
  return flagsOf(*Found.From).allowContract() ? std::optional(Found)
                                              : std::nullopt;
}

/// v_mad rounds its product, and is used where its flushing does no harm.
bool Rewriter::prefersUnfused() const {
  if (!Flushing::ofOutputs(*At.I.getFunction(), kind()).IsUsual)
    return false;
  return kind() == Format::Single
             ? At.Chip.has("mad-mac-f32-insts")
             : kind() == Format::Half && At.Chip.Generation < 10;
}

/// How far \p Rounded may be from the product that was rounded to it.
static double roundingError(Float Rounded, bool IsFlushed) {
  if (Rounded.isNaN())
    return 0;
  Float Least{Rounded.Kind, IsFlushed ? 2 * Rounded.quietBit() : 1};
  return std::max(std::ldexp(std::abs(Rounded.value()),
                             -1 - int(fractionBitsOf(Rounded.Kind))),
                  Least.value());
}

void Rewriter::fuseHiddenProduct(unsigned Index) {
  if (!Flags.allowContract())
    return;
  Origin Part = originOf(*At.I.getOperand(Index), Position);
  if (!mayHideProduct(*Part.From))
    return;
  Recipe::Measure Error = [](const Floats &X) {
    return roundingError(X[0], X.FlushesSteps);
  };
  if (Part.IsExtended && Part.From->getType()->getScalarType()->isHalfTy())
    Error = [](const Floats &X) {
      return roundingError(X[0].to(Format::Half), X.FlushesSteps);
    };
  constexpr Recipe Sum = {2, [](auto &X) { return add(X[0], X[1]); }};
  bool Subtracts = At.Name == Instruction::FSub;
  offer(Sum.within(0, Error), {own(Index).negatedIf(Subtracts && Index),
                               own(1 - Index).negatedIf(Subtracts && !Index)});
}

void Rewriter::fuseSum(unsigned Index) {
  fuseHiddenProduct(Index);
  std::optional<Origin> Part = contractible(Index);
  if (!Part)
    return;
  const auto &I = cast<Instruction>(*Part->From);
  bool Subtracts = At.Name == Instruction::FSub;
  Term First =
      earlier(*Part, 0).negatedIf(Part->IsNegated != (Subtracts && Index));
  Term Addend = own(1 - Index).negatedIf(Subtracts && !Index);

  if (is(I, Instruction::FMul)) {
    unsigned New = offer(Fused, {First, earlier(*Part, 1), Addend}, Index);
    // Of two products, the one with fewer uses is likelier to go.
    if (!prefersUnfused() && !Part->IsExtended &&
        (!Likely || I.getNumUses() < At.I.getOperand(0)->getNumUses()))
      Likely = New;
  } else if (is(I, Instruction::FAdd) && I.getOperand(0) == I.getOperand(1)) {
    offer(FusedDouble, {First, Addend}, Index);
  } else if (is(I, Instruction::FDiv) && !Part->IsExtended &&
             (flagsOf(I).allowReciprocal() || flagsOf(I).approxFunc())) {
    offer(FusedQuotient, {First, earlier(*Part, 1), Addend}, Index);
  }
}

/// (x + 1) * y is x * y + y, if no infinity is about.
void Rewriter::fuseProduct(unsigned Index) {
  std::optional<Origin> Part = contractible(Index);
  if (!Part || Part->IsExtended ||
      !(Flags.noInfs() || flagsOf(*Part->From).noInfs()))
    return;
  const auto &I = cast<Instruction>(*Part->From);
  bool Subtracts = is(I, Instruction::FSub);
  if (!Subtracts && !is(I, Instruction::FAdd))
    return;
  Term Factor = own(1 - Index).negatedIf(Part->IsNegated);
  for (unsigned Side : {0, 1})
    if (const APFloat *One = nullptr;
        match(I.getOperand(Side), m_APFloat(One)) &&
        abs(*One).isExactlyValue(1))
      offer(Fused,
            {earlier(*Part, 1 - Side).negatedIf(Subtracts && !Side), Factor,
             Factor.negatedIf(One->isNegative() != (Subtracts && Side))},
            Index);
}

void Rewriter::relaxQuotient() {
  bool IsLoose = Formulas.front().How.isApproximate();
  if (Flags.allowReciprocal() || Flags.approxFunc()) {
    Recipe How = ByReciprocal.within(IsLoose ? 2 : 0);
    if (Flags.approxFunc())
      How.Traits = Recipe::LacksDenormals;
    Likely = offer(How, {own(0), own(1)});
    // Only the reciprocal lacks denormals.
    Formulas.back().Terms[0] = own(0);
  } else if (IsLoose && kind() == Format::Single) {
    // This scales its operands, so it is right even where 1 / y is no normal.
    constexpr Recipe Scaled = {
        2, [](auto &X) {
          return scale(multiply(isa::frexpMantissa(X[0]),
                                reciprocal(X, isa::frexpMantissa(X[1]))),
                       isa::frexpExponent(X[0]) - isa::frexpExponent(X[1]));
        }};
    if (Formulas.front().How.Ulps >= 2) {
      Likely = offer(Scaled, {own(0), own(1)});
      Formulas.back().IsHint = true;
    }
  }
  if (Flags.approxFunc() && kind() == Format::Double) {
    Likely = offer({2, refinedQuotient}, {own(0), own(1)});
    // Two negations cancel, which may give a zero the other sign.
    offer({2, refinedQuotient},
          {own(0).negatedIf(true), own(1).negatedIf(true)});
  }
  fuseRoot(1);
}

/// A reciprocal of a root, or a root of a reciprocal, is one instruction.
void Rewriter::fuseRoot(unsigned Index) {
  std::optional<Origin> Part = contractible(Index);
  if (!Part || Part->IsExtended)
    return;
  const auto &I = cast<Instruction>(*Part->From);
  bool IsOfRoot = is(I, Intrinsic::sqrt) || is(I, Intrinsic::amdgcn_sqrt);
  if (At.Name == Instruction::FDiv && IsOfRoot) {
    Recipe How = ByReciprocalRoot.within(2);
    if (Flags.approxFunc() || flagsOf(I).approxFunc())
      How.Traits = Recipe::LacksDenormals;
    offer(How, {own(0).negatedIf(Part->IsNegated), earlier(*Part, 0)}, Index);
  } else if (At.Name == Intrinsic::amdgcn_rcp && IsOfRoot && !Part->IsNegated) {
    Likely = offer(ReciprocalRoot, {earlier(*Part, 0)}, Index);
  } else if (At.Name == Intrinsic::sqrt && is(I, Intrinsic::amdgcn_rcp)) {
    offer(RootOfReciprocal, {earlier(*Part, 0).negatedIf(Part->IsNegated)},
          Index);
  } else if (At.Name == Intrinsic::sqrt && is(I, Instruction::FDiv) &&
             match(I.getOperand(0), m_CombineOr(m_FPOne(), m_SpecificFP(-1)))) {
    bool IsNegated = Part->IsNegated == match(I.getOperand(0), m_FPOne());
    offer(RootOfReciprocal, {earlier(*Part, 1).negatedIf(IsNegated)}, Index);
  }
}

/// A conversion may skip the rounding of the step ahead of it.
void Rewriter::fuseConversions() {
  // There and back again may be nothing at all, and so flush nothing.
  if (Origin Narrow = originOf(*At.I.getOperand(0), Position);
      Narrow.IsExtended &&
      Narrow.From->getType()->getScalarType() == &At.resultType()) {
    Term Same = Term::ofEarlier(At, *Narrow.From, Narrow.Position);
    Same.Flush = {};
    offer(Converted, {Same.negatedIf(Narrow.IsNegated)}, 0);
  }
  std::optional<Origin> Part = contractible(0);
  if (Part && is(*Part->From, Instruction::FPTrunc))
    offer(Converted, {earlier(*Part, 0).negatedIf(Part->IsNegated)}, 0);
}

void Rewriter::run() {
  if (At.Name == Intrinsic::fmuladd) {
    unsigned Split = offer(Unfused, {own(0), own(1), own(2)});
    Likely = prefersUnfused() ? Split : 0;
    if (kind() == Format::BFloat)
      offer(UnfusedAndKept, {own(0), own(1), own(2)});
    return;
  }
  // The steps of a reduction have no instructions to look into.
  if (At.Name != Opcode(At.I))
    return;
  if (At.Name == Instruction::FAdd || At.Name == Instruction::FSub) {
    fuseSum(0);
    fuseSum(1);
  } else if (At.Name == Instruction::FMul) {
    fuseProduct(0);
    fuseProduct(1);
  } else if (At.Name == Instruction::FDiv) {
    relaxQuotient();
  } else if (At.Name == Intrinsic::amdgcn_rcp || At.Name == Intrinsic::sqrt) {
    fuseRoot(0);
  } else if (At.Name == Instruction::FPTrunc || At.Name == Instruction::FPExt) {
    fuseConversions();
  }
}

void operations::addRewrites(const Site &At, unsigned Position,
                             Alternatives &Ways) {
  Rewriter(At, Position, Ways).run();
}
