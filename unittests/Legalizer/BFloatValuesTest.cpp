// Compares each expanded bfloat operation with APFloat, in each denormal mode.

#include "Folding.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Pass.h"
#include "gtest/gtest.h"
#include <cmath>

using namespace llvm;
using namespace quadrille;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APFloat fromBits(uint64_t Bits) {
  return APFloat(APFloat::BFloat(), APInt(16, Bits & 0xFFFF));
}

static APFloat rounded(double Value) {
  APFloat Result(Value);
  bool LosesInfo = false;
  Result.convert(APFloat::BFloat(), Nearest, &LosesInfo);
  return Result;
}

/// Favours denormals, the ends of the range, and products that are ties.
static APFloat pick(std::mt19937_64 &Random) {
  static constexpr uint64_t Exponents[] = {0,   0,   1,   2,   60,  63,
                                           119, 127, 127, 134, 254, 255};
  static constexpr uint64_t Fractions[] = {0, 1, 0x08, 0x18, 0x40, 0x7F};
  uint64_t Exponent =
      Random() % 3 ? Exponents[Random() % std::size(Exponents)] : Random();
  uint64_t Fraction =
      Random() % 3 ? Fractions[Random() % std::size(Fractions)] : Random();
  APFloat Value =
      fromBits(Random() << 15 | (Exponent & 0xFF) << 7 | (Fraction & 0x7F));
  return Value.isNaN() ? Value.makeQuiet() : Value;
}

namespace {

using Input = const APFloat &;
/// Gives nothing for inputs that LLVM's folder would not take.
using Reference = function_ref<std::optional<APFloat>(Input, Input, Input)>;

/// The parameters say whether bfloat, and float, flush denormals.
class BFloatValues : public testing::TestWithParam<std::tuple<bool, bool>> {
protected:
  /// \p Body computes %result from %a, %b and %c, to within \p Ulps.
  void compare(const Twine &Body, Reference Expect, int64_t Ulps = 0);
  void compareCall(const Twine &Call, Reference Expect, int64_t Ulps = 0) {
    compare("%result = call bfloat @llvm." + Call, Expect, Ulps);
  }

private:
  APFloat flushed(const APFloat &Value) const {
    return std::get<0>(GetParam()) && Value.isDenormal()
               ? APFloat::getZero(APFloat::BFloat(), Value.isNegative())
               : Value;
  }
};

} // namespace

void BFloatValues::compare(const Twine &Body, Reference Expect, int64_t Ulps) {
  SCOPED_TRACE(Body.str());
  LLVMContext Context;
  std::unique_ptr<Module> M = parseFunction(
      "bfloat", "bfloat %a, bfloat %b, bfloat %c", Body.str(), Context);
  Function &F = *M->getFunction("f");
  auto Mode = [](bool Flushes) {
    return Flushes ? DenormalMode::getPreserveSign() : DenormalMode::getIEEE();
  };
  setDenormalModes(F, Mode(std::get<0>(GetParam())),
                   Mode(std::get<1>(GetParam())));
  legacy::PassManager Passes;
  Passes.add(createExpandBFloatPass());
  Passes.run(*M);
  ASSERT_FALSE(verifyModule(*M, &errs()));

  std::mt19937_64 Random(1);
  unsigned Judged = 0;
  for (unsigned Round = 0; Round != 600; ++Round) {
    APFloat A = pick(Random), B = pick(Random), C = pick(Random);
    std::optional<APFloat> Exact = Expect(flushed(A), flushed(B), flushed(C));
    if (!Exact)
      continue;
    ++Judged;
    APInt Inputs[] = {A.bitcastToAPInt(), B.bitcastToAPInt(),
                      C.bitcastToAPInt()};
    APInt Bits = fold(F, Inputs).value_or(APInt(16, 0xBAD));
    // A mode that flushes results allows that, and does not demand it.
    auto Matches = [&](const APFloat &Wanted) {
      APInt Unified = unifyNaNs(Wanted.bitcastToAPInt(), *F.getReturnType());
      return (Bits - Unified).abs().ule(Ulps);
    };
    ASSERT_TRUE(Matches(*Exact) || Matches(flushed(*Exact)))
        << toString(Inputs[0], 16, false) << ", "
        << toString(Inputs[1], 16, false) << ", "
        << toString(Inputs[2], 16, false) << " give "
        << toString(Bits, 16, false);
  }
  EXPECT_GT(Judged, 50U);
}

INSTANTIATE_TEST_SUITE_P(Modes, BFloatValues,
                         testing::Combine(testing::Bool(), testing::Bool()));

TEST_P(BFloatValues, Arithmetic) {
  compare("%result = fadd bfloat %a, %b",
          [](Input A, Input B, Input) { return A + B; });
  compare("%result = fsub bfloat %a, %b",
          [](Input A, Input B, Input) { return A - B; });
  compare("%result = fmul bfloat %a, %b",
          [](Input A, Input B, Input) { return A * B; });
  compare("%result = fdiv bfloat %a, %b",
          [](Input A, Input B, Input) { return A / B; });
}

TEST_P(BFloatValues, ARemainderIsExact) {
  compare("%result = frem bfloat %a, %b", [](APFloat A, Input B, Input) {
    A.mod(B);
    return A;
  });
}

TEST_P(BFloatValues, AnFMARoundsOnce) {
  auto Fused = [](APFloat A, Input B, Input C) {
    A.fusedMultiplyAdd(B, C, Nearest);
    return A;
  };
  compareCall("fma(bfloat %a, bfloat %b, bfloat %c)", Fused);
  // The product is a tie, which the least addend breaks.
  compareCall("fma(bfloat 1.0625, bfloat 1.0625, bfloat %c)",
              [&](Input, Input, Input C) {
                return Fused(rounded(1.0625), rounded(1.0625), C);
              });
  compareCall("fmuladd(bfloat %a, bfloat %b, bfloat %c)",
              [](Input A, Input B, Input C) -> std::optional<APFloat> {
                if ((A * B).isDenormal())
                  return std::nullopt;
                return A * B + C;
              });
}

TEST_P(BFloatValues, Comparisons) {
  for (auto [Name, Wanted] : {std::pair("olt", APFloat::cmpLessThan),
                              std::pair("oeq", APFloat::cmpEqual),
                              std::pair("uno", APFloat::cmpUnordered)})
    compare(Twine("%holds = fcmp ") + Name + " bfloat %a, %b\n" +
                "%result = uitofp i1 %holds to bfloat",
            [Wanted = Wanted](Input A, Input B, Input) {
              return rounded(A.compare(B) == Wanted);
            });
  compareCall("minimum(bfloat %a, bfloat %b)",
              [](Input A, Input B, Input) { return minimum(A, B); });
  compareCall("maxnum(bfloat %a, bfloat %b)",
              [](Input A, Input B, Input) { return maxnum(A, B); });
}

TEST_P(BFloatValues, RoundingToIntegers) {
  for (auto [Name, Way] : {std::pair("floor", RoundingMode::TowardNegative),
                           std::pair("ceil", RoundingMode::TowardPositive),
                           std::pair("trunc", RoundingMode::TowardZero),
                           std::pair("round", RoundingMode::NearestTiesToAway),
                           std::pair("rint", Nearest)})
    compareCall(Twine(Name) + "(bfloat %a)",
                [Way = Way](APFloat A, Input, Input) {
                  A.roundToIntegral(Way);
                  return A;
                });
}

TEST_P(BFloatValues, Scaling) {
  for (int Exponent : {-130, -3, 200})
    compareCall(
        "ldexp(bfloat %a, i32 " + Twine(Exponent) + ")",
        [&](Input A, Input, Input) { return scalbn(A, Exponent, Nearest); });
  compare(R"(%both = call {bfloat, i32} @llvm.frexp(bfloat %a)
             %result = extractvalue {bfloat, i32} %both, 0)",
          [](Input A, Input, Input) {
            int Exponent = 0;
            return frexp(A, Exponent, Nearest);
          });
}

TEST_P(BFloatValues, ConversionsThroughDouble) {
  compare(R"(%x = fpext bfloat %a to double
             %y = fpext bfloat %b to double
             %z = fpext bfloat %c to double
             %product = fmul double %x, %y
             %sum = fadd double %product, %z
             %result = fptrunc double %sum to bfloat)",
          [](Input A, Input B, Input C) {
            return rounded(A.convertToDouble() * B.convertToDouble() +
                           C.convertToDouble());
          });
}

TEST_P(BFloatValues, AReductionRoundsAtEachStep) {
  compare(R"(%one = insertelement <2 x bfloat> poison, bfloat %b, i32 0
             %two = insertelement <2 x bfloat> %one, bfloat %c, i32 1
             %result = call bfloat @llvm.vector.reduce.fadd(bfloat %a, <2 x bfloat> %two))",
          [](Input A, Input B, Input C) -> std::optional<APFloat> {
            if ((A + B).isDenormal())
              return std::nullopt;
            return A + B + C;
          });
}

TEST_P(BFloatValues, FunctionsKeepTheirDenormals) {
  struct Row {
    const char *Call;
    double (*Function)(double);
    double Least, Greatest;
    int64_t Ulps;
  };
  const Row Rows[] = {
      {"sqrt(bfloat %a)", std::sqrt, 0, 1e38, 0},
      {"log(bfloat %a)", std::log, 1e-45, 1e38, 1},
      {"log2(bfloat %a)", std::log2, 1e-45, 1e38, 1},
      {"exp2(bfloat %a)", std::exp2, -134, 127, 1},
      {"exp(bfloat %a)", std::exp, -93, 88, 1},
      {"sin(bfloat %a)", std::sin, -4, 4, 1},
      {"pow(bfloat %a, bfloat 0.5)", std::sqrt, 1e-45, 1e38, 1},
      {"pow(bfloat %a, bfloat 1.0)", [](double X) { return X; }, -9, 9, 1}};
  for (const Row &R : Rows)
    compareCall(
        R.Call,
        [&](Input A, Input, Input) -> std::optional<APFloat> {
          double X = A.convertToDouble();
          if (X >= R.Least && X <= R.Greatest)
            return rounded(R.Function(X));
          return std::nullopt;
        },
        R.Ulps);
}
