//===- Floats.cpp - Operations that give a float --------------------------===//
//
// The errors are those that OpenCL allows and the target's expansions are
// written to. An llvm.amdgcn function is its instruction, and has none.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/Formula.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

static constexpr double Turn = 2 * numbers::pi;

template <double (*Function)(double)> static Float host(const Floats &X) {
  return X.rounded(Function(X.value(0)));
}

template <Approximation Function> static Float hardware(const Floats &X) {
  return approximate(Function, X[0]);
}

template <Float isa::CubeFace::*Field> static Float cube(const Floats &X) {
  return isa::cubeFace(X[0], X[1], X[2]).*Field;
}

static Float convert(const Floats &X) { return X[0].to(X.Kind, X.Mode); }
static Float quotient(const Floats &X) { return divide(X[0], X[1]); }
static Float fused(const Floats &X) {
  return fusedMultiplyAdd(X[0], X[1], X[2]);
}
static Float power(const Floats &X) {
  return X.rounded(std::pow(X.value(0), X.value(1)));
}
static Float powerOfTen(const Floats &X) {
  return X.rounded(std::pow(10.0, X.value(0)));
}
static Float mantissa(const Floats &X) { return isa::frexpMantissa(X[0]); }
static Float fractionalPart(const Floats &X) {
  double Whole = 0;
  return X.rounded(std::modf(X.value(0), &Whole));
}
static Float loadExponent(const Floats &X) {
  return scale(X[0], int(std::clamp(X.value(1), -1e4, 1e4)));
}
/// Since GFX8 this stands for a minnum and a maxnum, which let no NaN through.
static Float clampedReciprocalRoot(const Floats &X) {
  Float Result = approximate(Approximation::ReciprocalRoot, X[0]);
  if (Result.isNaN())
    Result.Bits = Result.exponentMask();
  return {X.Kind, Result.Bits - Result.isInfinity()};
}

//===--- The target's expansions, where they are simple -------------------===//

template <Approximation Function, bool TakesFraction>
static Float inTurns(const Floats &X) {
  Float Turns = X.step(multiply(X[0], X.rounded(1 / Turn)));
  return approximate(Function, TakesFraction ? isa::fract(Turns) : Turns);
}

static Float powerByLogarithm(const Floats &X) {
  Float Base = X[0].to(Format::Single), Exponent = X[1].to(Format::Single);
  return approximate(Approximation::Exp2,
                     isa::legacyMultiply(
                         Exponent, approximate(Approximation::Log2, Base)))
      .to(X.Kind);
}

//===--- Errors -----------------------------------------------------------===//

static double epsilon(const Floats &X) {
  return std::ldexp(1, -int(fractionBitsOf(X.Kind)));
}

static double finiteOrZero(double Error) {
  return std::isfinite(Error) ? Error : 0;
}

/// The angle is rounded to turns, and so may be its fraction.
static double angleError(const Floats &X) {
  return finiteOrZero((1.5 * std::abs(X.value(0)) + 8) * epsilon(X));
}

/// Of 2 to the power of \p Exponent, when that has been rounded.
static double exponentError(const Floats &X, double Exponent) {
  return finiteOrZero(2 * std::abs(Exponent) * epsilon(X) *
                      std::exp2(Exponent));
}

/// The target takes a logarithm, and promises nothing where there is none.
static double powerError(const Floats &X) {
  if (X[0].isNegative() || X[0].isNaN() || X[1].isNaN())
    return Recipe::Unbounded;
  return exponentError(X, X.value(1) * std::log2(X.value(0)));
}

/// By a constant, it is a chain of products, whose errors add up.
static double integerPowerError(const Floats &X) {
  double Result = std::abs(std::pow(X.value(0), X.value(1)));
  double Largest = Float{X.Kind, X[0].exponentMask() - 1}.value();
  if (X.value(1) < 0 && !(Result * Largest > 4 && Result < Largest / 4))
    return Recipe::Unbounded;
  return finiteOrZero(std::abs(X.value(1)) * epsilon(X) * Result);
}

static double unbounded(const Floats &) { return Recipe::Unbounded; }

//===--- Pieces -----------------------------------------------------------===//

static double nowhere(const Floats &) { return std::nan(""); }
static double wholePart(const Floats &X) { return std::floor(X.value(0)); }
static double signedWholePart(const Floats &X) {
  return std::trunc(X.value(0));
}
static double binade(const Floats &X) {
  return X[0].isNegative() ? 1e4 + std::logb(X.value(0))
                           : std::logb(X.value(0));
}
static double face(const Floats &X) {
  return cube<&isa::CubeFace::Id>(X).value();
}

/// Counts the extremes of a sine or cosine up to an angle.
template <bool IsSine, bool IsInTurns> static double slope(const Floats &X) {
  double Turns = IsInTurns ? X.value(0) : X.value(0) / Turn;
  return std::abs(Turns) < 0x1p30 ? std::floor(2 * Turns + (IsSine ? 0.5 : 0))
                                  : nowhere(X);
}

//===--- The table --------------------------------------------------------===//

namespace {
struct Row {
  Opcode Name;
  Recipe How;
  /// What afn adds to the error.
  Recipe::Measure ApproximateError = nullptr;
  /// Likely results, within the error.
  std::array<Float (*)(const Floats &), 2> Hints = {};
};
} // namespace

static constexpr uint8_t Selects = Recipe::Selects,
                         Loose = Selects | Recipe::OrdersLoosely,
                         NoDenormals = Recipe::LacksDenormals;
static constexpr auto Sine = Approximation::SineOfTurns,
                      Cosine = Approximation::CosineOfTurns;

static constexpr Recipe Mantissa = Recipe{1, mantissa}.inPieces(binade, -1, 1);

static constexpr Row Rows[] = {
    {Instruction::FAdd, {2, [](auto &X) { return add(X[0], X[1]); }}},
    {Instruction::FSub, {2, [](auto &X) { return add(X[0], X[1].negated()); }}},
    {Instruction::FMul, {2, [](auto &X) { return multiply(X[0], X[1]); }}},
    {Instruction::FDiv, {2, quotient}},
    {Instruction::FRem,
     Recipe{
         2,
         [](auto &X) { return X.rounded(std::fmod(X.value(0), X.value(1))); }}
         .inPieces(nowhere),
     unbounded},
    {Intrinsic::fma, {3, fused}},
    {Intrinsic::fmuladd, {3, fused}},
    {Intrinsic::sqrt, {1, hardware<Approximation::Root>}},
    {Intrinsic::ldexp, {2, loadExponent}},
    {Intrinsic::frexp, Mantissa},
    {Intrinsic::modf,
     Recipe{1, fractionalPart}.inPieces(signedWholePart, -1, 1)},
    {Intrinsic::canonicalize,
     {1, [](auto &X) { return X[0]; }, Recipe::Canonicalizes}},

    {Instruction::FPExt, {1, convert}},
    {Instruction::FPTrunc, {1, convert}},
    {Intrinsic::fptrunc_round, {1, convert}},
    {Intrinsic::floor, {1, host<std::floor>}},
    {Intrinsic::ceil, {1, host<std::ceil>}},
    {Intrinsic::trunc, {1, host<std::trunc>}},
    {Intrinsic::round, {1, host<std::round>}},
    {Intrinsic::roundeven, {1, host<std::nearbyint>}},
    {Intrinsic::rint, {1, host<std::nearbyint>}},
    {Intrinsic::nearbyint, {1, host<std::nearbyint>}},

    {Intrinsic::minnum,
     {2, [](auto &X) { return isa::minimum(X[0], X[1], X.Rule); }, Loose}},
    {Intrinsic::maxnum,
     {2, [](auto &X) { return isa::maximum(X[0], X[1], X.Rule); }, Loose}},
    {Intrinsic::minimumnum,
     {2, [](auto &X) { return isa::minimum(X[0], X[1], X.Rule); }, Selects}},
    {Intrinsic::maximumnum,
     {2, [](auto &X) { return isa::maximum(X[0], X[1], X.Rule); }, Selects}},
    {Intrinsic::minimum,
     {2, [](auto &X) { return isa::minimum(X[0], X[1], isa::NaNRule::Keep); },
      Selects}},
    {Intrinsic::maximum,
     {2, [](auto &X) { return isa::maximum(X[0], X[1], isa::NaNRule::Keep); },
      Selects}},

    {Intrinsic::exp2, Recipe{1, host<std::exp2>}.within(1)},
    {Intrinsic::exp, Recipe{1, host<std::exp>}.within(3),
     [](auto &X) { return exponentError(X, X.value(0) * numbers::log2e); }},
    {Intrinsic::exp10, Recipe{1, powerOfTen}.within(3),
     [](auto &X) { return exponentError(X, X.value(0) * std::log2(10)); }},
    {Intrinsic::log2, Recipe{1, host<std::log2>}.within(1)},
    {Intrinsic::log, Recipe{1, host<std::log>}.within(3)},
    {Intrinsic::log10, Recipe{1, host<std::log10>}.within(3)},
    {Intrinsic::pow,
     Recipe{2, power, NoDenormals}.within(3, powerError),
     nullptr,
     {powerByLogarithm}},
    {Intrinsic::powi,
     Recipe{2, power, NoDenormals}.within(3, powerError).inPieces(nowhere),
     nullptr,
     {powerByLogarithm}},
    {Intrinsic::sin,
     Recipe{1, host<std::sin>}
         .within(0, angleError)
         .inPieces(slope<true, false>, -1, 1),
     nullptr,
     {inTurns<Sine, true>, inTurns<Sine, false>}},
    {Intrinsic::cos,
     Recipe{1, host<std::cos>}
         .within(0, angleError)
         .inPieces(slope<false, false>, -1, 1),
     nullptr,
     {inTurns<Cosine, true>, inTurns<Cosine, false>}},

    {Intrinsic::amdgcn_rcp,
     {1, hardware<Approximation::Reciprocal>, NoDenormals}},
    {Intrinsic::amdgcn_sqrt, {1, hardware<Approximation::Root>, NoDenormals}},
    {Intrinsic::amdgcn_rsq,
     {1, hardware<Approximation::ReciprocalRoot>, NoDenormals}},
    {Intrinsic::amdgcn_rsq_clamp, {1, clampedReciprocalRoot, NoDenormals}},
    {Intrinsic::amdgcn_exp2, {1, hardware<Approximation::Exp2>, NoDenormals}},
    {Intrinsic::amdgcn_log, {1, hardware<Approximation::Log2>, NoDenormals}},
    {Intrinsic::amdgcn_sin,
     Recipe{1, hardware<Sine>}.inPieces(slope<true, true>, -1, 1)},
    {Intrinsic::amdgcn_cos,
     Recipe{1, hardware<Cosine>}.inPieces(slope<false, true>, -1, 1)},
    {Intrinsic::amdgcn_fract,
     Recipe{1, [](auto &X) { return isa::fract(X[0]); }}.inPieces(wholePart, 0,
                                                                  1)},
    {Intrinsic::amdgcn_frexp_mant, Mantissa},
    {Intrinsic::amdgcn_fmed3,
     {3, [](auto &X) { return isa::median(X[0], X[1], X[2], X.Rule); }, Loose}},
    {Intrinsic::amdgcn_fmul_legacy,
     {2, [](auto &X) { return isa::legacyMultiply(X[0], X[1]); }}},
    {Intrinsic::amdgcn_fma_legacy,
     {3, [](auto &X) { return isa::legacyMultiplyAdd(X[0], X[1], X[2]); }}},
    {Intrinsic::amdgcn_fmad_ftz,
     {3, [](auto &X) { return add(X.step(multiply(X[0], X[1])), X[2]); },
      NoDenormals}},
    {Intrinsic::amdgcn_fdiv_fast, Recipe{2, quotient, NoDenormals}.within(2.5)},
    {Intrinsic::amdgcn_cvt_pkrtz, {1, convert}},
    {Intrinsic::amdgcn_cubeid,
     Recipe{3, cube<&isa::CubeFace::Id>}.inPieces(face, 0, 5)},
    {Intrinsic::amdgcn_cubesc,
     Recipe{3, cube<&isa::CubeFace::S>}.inPieces(face)},
    {Intrinsic::amdgcn_cubetc,
     Recipe{3, cube<&isa::CubeFace::T>}.inPieces(face)},
    {Intrinsic::amdgcn_cubema,
     Recipe{3, cube<&isa::CubeFace::MajorAxis>}.inPieces(face)},
    {Intrinsic::amdgcn_div_fixup,
     Recipe{3, [](auto &X) { return isa::divFixup(X[0], X[1], X[2]); }}
         .inPieces(nowhere)},
    {Intrinsic::amdgcn_div_fmas, Recipe{4,
                                        [](auto &X) {
                                          return isa::divFmas(X[0], X[1], X[2],
                                                              !X[3].isZero());
                                        }}
                                     .inPieces(nowhere)},
    {Intrinsic::amdgcn_trig_preop,
     Recipe{
         2,
         [](auto &X) {
           return isa::trigPreop(X[0], uint32_t(int64_t(X.value(1))));
         }}
         .inPieces(nowhere)},
};

/// The row's recipe, with the error that this instruction allows.
static Recipe recipeAt(const Site &At, const Row &R) {
  Recipe How = R.How;
  if (At.Name == Intrinsic::powi && llvm::isa<Constant>(At.I.getOperand(1)))
    How.Error = [](const Floats &X) {
      double Chain = integerPowerError(X);
      return X[0].isNegative() ? Chain : std::max(Chain, powerError(X));
    };
  // An approximate conversion may go through float, and so round twice.
  if (At.Name == Instruction::FPTrunc && flagsOf(At.I).approxFunc() &&
      At.I.getOperand(0)->getType()->getScalarType()->isDoubleTy() &&
      At.resultType().is16bitFPTy())
    return How.within(1);
  bool IsFunction = How.isApproximate() || R.ApproximateError ||
                    At.Name == Intrinsic::sqrt || At.Name == Instruction::FDiv;
  if (!IsFunction)
    return How;
  How.Ulps =
      std::max<double>(How.Ulps, cast<FPMathOperator>(At.I).getFPAccuracy());
  if (flagsOf(At.I).approxFunc()) {
    How.Ulps = std::max(How.Ulps, 2.0);
    How.Traits |= NoDenormals;
    if (R.ApproximateError)
      How.Error = R.ApproximateError;
  }
  return How;
}

static LaneOperation prepare(const Site &At, const Row &R) {
  Alternatives Ways{{{At, recipeAt(At, R)}}};
  for (auto *Hint : R.Hints) {
    if (!Hint)
      break;
    Ways.Likely = Ways.Formulas.size();
    Ways.Formulas.emplace_back(At, Recipe{R.How.Arity, Hint}).IsHint = true;
  }
  return allowReassociation(At, chooseAmong(At, Ways));
}

LaneOperation operations::prepareFloat(const Site &At) {
  if (At.Name == Intrinsic::sincos)
    return pairOf(prepareFloat(At.as(Intrinsic::sin)),
                  prepareFloat(At.as(Intrinsic::cos)));
  const Row *R = findRow(Rows, At.Name);
  if (!R)
    return {};
  LaneOperation Main = prepare(At, *R);
  if (At.Name == Intrinsic::amdgcn_cvt_pkrtz)
    return packed(std::move(Main));
  if (At.Name == Intrinsic::modf)
    return pairOf(std::move(Main), prepareFloat(At.as(Intrinsic::trunc)));
  if (At.Name == Intrinsic::frexp)
    return pairOf(std::move(Main), prepareConversion(At));
  return Main;
}
