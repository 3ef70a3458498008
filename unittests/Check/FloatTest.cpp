//===- FloatTest.cpp - Floating point on bit patterns, against APFloat ----===//

#include "World/Float.h"
#include "OneLane.h"
#include "llvm/ADT/APFloat.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quadrille::check;

namespace {

constexpr Format Formats[] = {Format::Half, Format::BFloat, Format::Single,
                              Format::Double};
constexpr std::pair<Rounding, RoundingMode> Modes[] = {
    {Rounding::Nearest, RoundingMode::NearestTiesToEven},
    {Rounding::Up, RoundingMode::TowardPositive},
    {Rounding::Down, RoundingMode::TowardNegative},
    {Rounding::TowardZero, RoundingMode::TowardZero}};
constexpr unsigned Draws = 4000;

const fltSemantics &semanticsOf(Format Kind) {
  return Kind == Format::Half     ? APFloat::IEEEhalf()
         : Kind == Format::BFloat ? APFloat::BFloat()
         : Kind == Format::Single ? APFloat::IEEEsingle()
                                  : APFloat::IEEEdouble();
}

APFloat reference(Float A) {
  return {semanticsOf(A.Kind), APInt(widthOf(A.Kind), A.Bits)};
}

testing::AssertionResult same(Float Ours, const APFloat &Theirs) {
  uint64_t Bits = Theirs.bitcastToAPInt().getZExtValue();
  if (Theirs.isNaN() ? Ours.isNaN() && !Ours.isSignaling() : Ours.Bits == Bits)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << utohexstr(Ours.Bits) << " should be " << utohexstr(Bits);
}

TEST(FloatTest, ArithmeticAgreesWithAPFloat) {
  std::mt19937_64 Random(1);
  for (Format Kind : Formats)
    for (auto [Ours, Theirs] : Modes)
      for (unsigned Draw = 0; Draw != Draws; ++Draw) {
        Float A = drawFloat(Random, Kind), B = drawFloat(Random, Kind),
              C = drawFloat(Random, Kind);
        APFloat Sum = reference(A), Product = Sum, Quotient = Sum, Fused = Sum;
        Sum.add(reference(B), Theirs);
        Product.multiply(reference(B), Theirs);
        Quotient.divide(reference(B), Theirs);
        Fused.fusedMultiplyAdd(reference(B), reference(C), Theirs);
        ASSERT_TRUE(same(add(A, B, Ours), Sum));
        ASSERT_TRUE(same(multiply(A, B, Ours), Product));
        ASSERT_TRUE(same(divide(A, B, Ours), Quotient));
        ASSERT_TRUE(same(fusedMultiplyAdd(A, B, C, Ours), Fused));
        int Exponent = int(Random() % 600) - 300;
        ASSERT_TRUE(same(scale(A, Exponent, Ours),
                         scalbn(reference(A), Exponent, Theirs)));
      }
}

TEST(FloatTest, ConversionsAgreeWithAPFloat) {
  std::mt19937_64 Random(2);
  for (Format Kind : Formats)
    for (auto [Ours, Theirs] : Modes)
      for (unsigned Draw = 0; Draw != Draws; ++Draw) {
        Float A = drawFloat(Random, Formats[Draw % 4]);
        APFloat Result = reference(A);
        bool LosesInfo = false;
        Result.convert(semanticsOf(Kind), Theirs, &LosesInfo);
        ASSERT_TRUE(same(A.to(Kind, Ours), Result));

        int64_t Integer = int64_t(Random()) >> Draw % 64;
        Result.convertFromAPInt(APInt(64, Integer), true, Theirs);
        ASSERT_TRUE(same(Float::fromSigned(Kind, Integer, Ours), Result));
        Result.convertFromAPInt(APInt(64, Integer), false, Theirs);
        ASSERT_TRUE(same(Float::fromUnsigned(Kind, Integer, Ours), Result));
      }
}

TEST(FloatTest, NothingIsRoundedTwice) {
  // Each is just off a tie, and a double would round it to the tie.
  EXPECT_EQ(Float::fromUnsigned(Format::Single, 0x1000'0010'0000'0001).Bits,
            0x5d800001u);
  auto Single = [](double Value) { return Float::from(Format::Single, Value); };
  EXPECT_EQ(
      fusedMultiplyAdd(Single(4097), Single(4097), Single(0x1p-60)).value(),
      4097 * 4097 + 1);
}

TEST(FloatTest, QuarterTurnsAreExact) {
  auto At = [](Approximation Function, double Turns) {
    return approximate(Function, Float::from(Format::Single, Turns)).value();
  };
  EXPECT_EQ(At(Approximation::SineOfTurns, 100.5), 0);
  EXPECT_EQ(At(Approximation::SineOfTurns, -0.25), -1);
  EXPECT_EQ(At(Approximation::CosineOfTurns, -0.5), -1);
  EXPECT_EQ(At(Approximation::CosineOfTurns, 1e30), 1);
  EXPECT_EQ(At(Approximation::SineOfTurns, 0.375), float(numbers::inv_sqrt2));
}

} // namespace
